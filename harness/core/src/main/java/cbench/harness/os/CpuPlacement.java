package cbench.harness.os;

import cbench.harness.BadUsage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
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
   * On more cores, what does not grow with them becomes the bottleneck: a pool of 200 threads, a
   * single accepting loop, or the backend.
   */
  private static final int MOST_DEFAULT_CORES = 16;

  /** Enough for a few worker processes on each core, with as much again to spare. */
  private static final long DEFAULT_BYTES_PER_CORE = 512L << 20;

  /** Half of the fastest physical cores, as far as the quota and the memory allow. */
  public static int defaultServerCores(Machine machine) {
    if (!machine.pinning()) {
      return usable(machine);
    }
    int half = Math.min(machine.classes().getFirst().cores().size(), usable(machine)) / 2;
    return Math.clamp(
        Math.min(half, machine.memoryBytes() / DEFAULT_BYTES_PER_CORE), 1, MOST_DEFAULT_CORES);
  }

  /**
   * Without pinning, nothing keeps a pool of threads to some of the CPUs. Every server then gets
   * them all, whatever {@code serverCores} is, so that one thread per core competes on equal terms.
   */
  public static CpuPlacement of(Machine machine, int serverCores) {
    int usable = usable(machine);
    Double quota = machine.quota();
    if (!machine.pinning()) {
      List<Integer> all = machine.cpus().subList(0, usable);
      return new CpuPlacement(all, all, null, false, quota != null, serverCores == usable);
    }
    Machine.CoreClass alike = fastestWith(serverCores, machine);
    // The server takes the last cores: the first tends to handle the machine's interrupts.
    List<List<Integer>> cores = alike.cores().reversed().stream().map(List::reversed).toList();
    // It doubles up on its own cores before it takes the only one that the harness has left.
    int open = Math.min(cores.size(), machine.cores().size() - 1);
    List<Integer> server =
        Stream.concat(spread(cores.subList(0, open)), spread(cores.subList(open, cores.size())))
            .limit(serverCores)
            .toList();
    return new CpuPlacement(
        server,
        serverCores == usable ? server : beside(server, usable - serverCores, machine),
        alike.name(),
        true,
        quota != null && quota < 1,
        true);
  }

  private static Machine.CoreClass fastestWith(int serverCores, Machine machine) {
    int largest = 0;
    for (Machine.CoreClass alike : machine.classes()) {
      largest = Math.max(largest, Math.min(alike.cpus().size(), usable(machine)));
      if (serverCores <= largest) {
        return alike;
      }
    }
    throw new BadUsage(
        "server.cores is %d, but only %d%s can be used here; lower it with --set server.cores=%2$d"
            .formatted(serverCores, largest, machine.classes().size() > 1 ? " of one class" : ""));
  }

  /**
   * Up to {@code most} CPUs of one class, on cores that the server leaves alone if there are any.
   */
  private static List<Integer> beside(List<Integer> server, int most, Machine machine) {
    Stream<Integer> free =
        machine.classes().stream()
            .map(
                alike ->
                    alike.cores().stream().filter(c -> Collections.disjoint(c, server)).toList())
            .filter(apart -> !apart.isEmpty())
            .findFirst()
            .map(apart -> spread(apart.reversed()))
            .orElseGet(() -> machine.cpus().stream().filter(cpu -> !server.contains(cpu)));
    return free.limit(most).toList();
  }

  /** One thread of each core, and only then the next of each. */
  private static Stream<Integer> spread(List<List<Integer>> cores) {
    return IntStream.range(0, cores.stream().mapToInt(List::size).max().orElse(0))
        .boxed()
        .flatMap(i -> cores.stream().filter(core -> i < core.size()).map(core -> core.get(i)));
  }

  /** Under a quota of N cores, N CPUs can be used without ever being throttled. */
  private static int usable(Machine machine) {
    Double quota = machine.quota();
    return quota == null ? machine.cpus().size() : Math.max(1, quota.intValue());
  }

  /** For a host that the server has to itself. Only the supervisor and services use other CPUs. */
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

  /** The CPUs to pin a server of {@code cores} cores to; empty for no pinning. */
  public List<Integer> serverPins(int cores) {
    return pinned ? server.subList(0, cores) : List.of();
  }

  /** The CPUs of the largest server; empty for no pinning. */
  public List<Integer> serverPins() {
    return serverPins(server.size());
  }

  public List<Integer> harnessPins() {
    return pinned ? harness : List.of();
  }

  /** What this placement cannot isolate or measure, for the report. */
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
