package cbench.harness.probe;

import cbench.harness.os.CpuCounters;
import cbench.harness.os.ProcFiles;
import java.io.File;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Measures the time that others take from some CPUs, from the moment it is created.
 *
 * <p>The root of cgroup v1 counts that exactly. Elsewhere two sources each give a lower bound, and
 * the higher one counts. Other threads' clocks are exact, but miss threads that end and processes
 * that are hidden, as another container's are. The host's counters miss no process, but are coarse.
 */
public final class ForeignLoad {
  private static final String CGROUP = "/sys/fs/cgroup/cpuacct/";

  private final List<Integer> cpus;
  private final String root;
  private final CpuKeepAwake keepAwake;
  private final boolean exact;

  /** Whether a container's own figures stand in for the host's, as LXCFS has it. */
  private final boolean masked;

  private final Map<String, Long> threadsBefore;
  private final LongSupplier ownSampledNanos;
  private final long ownSampledBefore;
  private Reading before;

  private record Reading(
      long atNanos, long cgroupNanos, long keepAwakeNanos, CpuCounters counters) {}

  /** Watches CPUs on which every process is foreign. */
  public ForeignLoad(List<Integer> cpus, String root, CpuKeepAwake keepAwake) {
    this(cpus, List.of(), () -> 0, root, keepAwake);
  }

  /** Watches CPUs that the processes {@code own} use. {@code root} is empty except in tests. */
  public ForeignLoad(
      List<Integer> cpus,
      Collection<Integer> own,
      LongSupplier ownSampledNanos,
      String root,
      CpuKeepAwake keepAwake) {
    this.ownSampledNanos = ownSampledNanos;
    this.cpus = cpus;
    this.root = root;
    this.keepAwake = keepAwake;
    // Only the root has this file. A container finds its own cgroup in the root's place.
    this.exact = new File(root + CGROUP + "release_agent").exists() && cgroupNanos() > 0;
    this.masked = ProcFiles.read(root + "/proc/self/mountinfo").contains(" /proc/stat ");
    boolean needless = exact || cpus.isEmpty();
    this.threadsBefore = needless ? Map.of() : otherThreads(own);
    this.ownSampledBefore = needless ? 0 : ownSampledNanos.getAsLong();
    this.before = read();
  }

  /** Returns how long to watch for a share that is accurate to a few percentage points. */
  public long shortestNanos() {
    return exact ? 60_000_000 : 30 * ProcFiles.TICK_NANOS;
  }

  /** Moves the start to now. Unlike creating this, it takes next to no time. */
  void mark() {
    before = read();
  }

  /**
   * Returns the foreign time so far, given the processes that are not foreign and their CPU time.
   * Returns null if others could use these CPUs unseen.
   */
  public @Nullable Long nanos(Collection<Integer> own, long ownNanos) {
    Reading now = read();
    Long others = processNanos(now, own, ownNanos);
    return others == null ? null : others + stolenNanos(now);
  }

  /** Returns the part of the foreign time so far that the hypervisor took. */
  long stolenNanos() {
    return stolenNanos(read());
  }

  /** Returns the time of all processes so far, without steal; null as for {@link #nanos}. */
  public @Nullable Long processNanos() {
    return processNanos(read(), List.of(), 0);
  }

  private @Nullable Long processNanos(Reading now, Collection<Integer> own, long ownNanos) {
    if (cpus.isEmpty()) {
      return 0L;
    }
    long known = ownNanos + now.keepAwakeNanos - before.keepAwakeNanos;
    if (exact) {
      return Math.max(0, now.cgroupNanos - before.cgroupNanos - known);
    }
    if (masked || !now.counters.covers(cpus)) {
      return null;
    }
    long counted = keepAwake.fills(cpus) ? availableNanos(now) - known : sampledNanos(now);
    return Math.max(counted, visibleNanos(own));
  }

  /** Returns the time that went to any process, provided that the CPUs were never idle. */
  private long availableNanos(Reading now) {
    return cpus.size() * (now.atNanos - before.atNanos - ProcFiles.TICK_NANOS)
        - (now.counters.interruptNanos(cpus) - before.counters.interruptNanos(cpus))
        - stolenNanos(now);
  }

  /**
   * Returns the host's count less the server's own time, and less two ticks for rounding. A server
   * can fall in step with the kernel's tick, which then finds it always or never at work, so its
   * own time must be the one that those same ticks sampled.
   */
  private long sampledNanos(Reading now) {
    return now.counters.processNanos(cpus)
        - before.counters.processNanos(cpus)
        - (ownSampledNanos.getAsLong() - ownSampledBefore)
        - 2 * ProcFiles.TICK_NANOS * cpus.size();
  }

  private long stolenNanos(Reading now) {
    return now.counters.stolenNanos(cpus) - before.counters.stolenNanos(cpus);
  }

  private long visibleNanos(Collection<Integer> own) {
    long total = 0;
    for (Map.Entry<String, Long> thread : otherThreads(own).entrySet()) {
      long ran = thread.getValue() - threadsBefore.getOrDefault(thread.getKey(), 0L);
      if (ran > 0
          && !keepAwake.has(thread.getKey())
          && ProcFiles.Stat.of(thread.getKey()).filter(s -> cpus.contains(s.cpu())).isPresent()) {
        total += ran;
      }
    }
    return total;
  }

  private Reading read() {
    return new Reading(
        System.nanoTime(),
        exact ? cgroupNanos() : 0,
        keepAwake.nanos(cpus),
        CpuCounters.read(root));
  }

  private long cgroupNanos() {
    List<String> perCpu = ProcFiles.words(ProcFiles.read(root + CGROUP + "cpuacct.usage_percpu"));
    return cpus.stream()
        .filter(cpu -> cpu < perCpu.size())
        .mapToLong(cpu -> Long.parseLong(perCpu.get(cpu)))
        .sum();
  }

  private Map<String, Long> otherThreads(Collection<Integer> own) {
    var threads = new HashMap<String, Long>();
    for (int pid : ProcFiles.numbers(root + "/proc")) {
      if (!own.contains(pid)) {
        for (String folder : ProcFiles.numbered(root + "/proc/" + pid + "/task")) {
          ProcFiles.SchedStat.of(folder).ifPresent(s -> threads.put(folder, s.cpuNanos()));
        }
      }
    }
    return threads;
  }
}
