package cbench.harness.os;

import cbench.harness.BadUsage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which CPUs the server gets, and which the harness.
 *
 * @param server the CPUs for the largest server of the run; a smaller one takes the first of them
 * @param coreClass the name of the server's class of core, on a machine that has several
 * @param pinned false where the lists are only a count, and processes run wherever they like
 * @param throttled whether a quota can stop the server while its core is free
 * @param asAsked whether the server has the number of cores that was asked for
 */
public record CpuPlacement(
    List<Integer> server,
    List<Integer> harness,
    @Nullable String coreClass,
    boolean pinned,
    boolean throttled,
    boolean asAsked) {

  /**
   * On more cores, the bottleneck would be something that does not grow with them: a pool of 200
   * threads, a single accepting loop, or the backend.
   */
  private static final int MOST_DEFAULT_CORES = 16;

  /** This is twice the memory that a few worker processes on one core need. */
  private static final long DEFAULT_BYTES_PER_CORE = 512L << 20;

  /** Returns half of the fastest physical cores, as far as the quota and the memory allow. */
  public static int defaultServerCores(Machine machine) {
    if (!machine.pinning()) {
      return machine.usableCpus();
    }
    int half = Math.min(machine.classes().getFirst().cores().size(), machine.usableCpus()) / 2;
    return Math.clamp(
        Math.min(half, machine.memoryBytes() / DEFAULT_BYTES_PER_CORE), 1, MOST_DEFAULT_CORES);
  }

  /**
   * Chooses the CPUs. Without pinning, nothing keeps a pool of threads to some of them, so every
   * server gets them all, whatever {@code serverCores} is. That keeps the comparison fair.
   */
  public static CpuPlacement of(Machine machine, int serverCores) {
    int usable = machine.usableCpus();
    Double quota = machine.quota();
    if (!machine.pinning()) {
      List<Integer> all = machine.cpus().subList(0, usable);
      return new CpuPlacement(all, all, null, false, quota != null, serverCores == usable);
    }
    Machine.CoreClass kind = fastestWith(serverCores, machine);
    // The server takes the last cores: the first tends to handle the machine's interrupts.
    List<List<Integer>> cores = kind.cores().reversed().stream().map(List::reversed).toList();
    // It doubles up on its own cores before it takes the only one that the harness has left.
    int open = Math.min(cores.size(), machine.cores().size() - 1);
    List<Integer> server =
        Stream.concat(spread(cores.subList(0, open)), spread(cores.subList(open, cores.size())))
            .limit(serverCores)
            .toList();
    List<Integer> harness =
        serverCores == usable ? server : beside(server, usable - serverCores, machine);
    return new CpuPlacement(server, harness, kind.name(), true, quota != null && quota < 1, true);
  }

  private static Machine.CoreClass fastestWith(int serverCores, Machine machine) {
    int largest = 0;
    for (Machine.CoreClass kind : machine.classes()) {
      largest = Math.max(largest, Math.min(kind.cpus().size(), machine.usableCpus()));
      if (serverCores <= largest) {
        return kind;
      }
    }
    throw new BadUsage(
        "server.cores is %d, but only %d%s can be used here; lower it with --set server.cores=%2$d"
            .formatted(serverCores, largest, machine.classes().size() > 1 ? " of one class" : ""));
  }

  /** Picks up to {@code most} CPUs of one class, if possible on cores that the server lacks. */
  private static List<Integer> beside(List<Integer> server, int most, Machine machine) {
    Predicate<List<Integer>> unused = core -> Collections.disjoint(core, server);
    Stream<Integer> free =
        machine.classes().stream()
            .map(kind -> kind.cores().stream().filter(unused).toList())
            .filter(apart -> !apart.isEmpty())
            .findFirst()
            .map(apart -> spread(apart.reversed()))
            .orElseGet(() -> machine.cpus().stream().filter(cpu -> !server.contains(cpu)));
    return free.limit(most).toList();
  }

  /** Lists the first hardware thread of every core, then the second of every core, and so on. */
  private static Stream<Integer> spread(List<List<Integer>> cores) {
    return IntStream.range(0, cores.stream().mapToInt(List::size).max().orElse(0))
        .boxed()
        .flatMap(i -> cores.stream().filter(core -> i < core.size()).map(core -> core.get(i)));
  }

  /** Adapts this to a host without a generator or backend, where no CPU needs to be shared. */
  public CpuPlacement alone() {
    return Collections.disjoint(server, harness)
        ? this
        : new CpuPlacement(server, List.of(), coreClass, pinned, throttled, asAsked);
  }

  /** Whether the server can delay the harness, and the harness the server. */
  public boolean shared() {
    return !accountable() || !Collections.disjoint(server, harness);
  }

  /** Whether the server cores' time is known, so that shares and limits can be taken of it. */
  public boolean accountable() {
    return pinned && !throttled;
  }

  /** Returns the CPUs to pin a server of {@code cores} cores to, or none without pinning. */
  public List<Integer> serverPins(int cores) {
    return pinned ? server.subList(0, cores) : List.of();
  }

  /** Returns the CPUs to pin the largest server to, or none without pinning. */
  public List<Integer> serverPins() {
    return serverPins(server.size());
  }

  public List<Integer> harnessPins() {
    return pinned ? harness : List.of();
  }

  /** Returns a server's CPUs with the harness's, or none if the harness has none here. */
  public List<Integer> warmUpPins(int cores) {
    return harnessPins().isEmpty()
        ? List.of()
        : Stream.concat(serverPins(cores).stream(), harness.stream()).toList();
  }

  /** Tells the report's reader what this placement cannot isolate or measure. */
  public List<String> notes() {
    var notes = new ArrayList<String>();
    if (throttled) {
      notes.add(
          "A CPU quota can pause the server and the harness at any time. The CPU shares and limits"
              + " are left empty, and latency includes the pauses.");
    } else if (!pinned) {
      notes.add(
          "Processes could not be pinned, so every server had every CPU and shared them with the"
              + " harness. The CPU shares and limits are left empty.");
    } else if (shared()) {
      notes.add(
          "The harness had to share the server's cores. Its CPU time is counted as foreign, and"
              + " latency includes its waits for a core.");
    }
    if (!asAsked) {
      notes.add(
          "Without pinning, server.cores has no effect: every server had %d. Any claims are about another number of cores, and are not judged."
              .formatted(server.size()));
    }
    return notes;
  }
}
