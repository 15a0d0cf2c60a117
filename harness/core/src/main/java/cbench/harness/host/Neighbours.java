package cbench.harness.host;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Measures the time that others take from some CPUs, from the moment it is created. */
final class Neighbours {
  static final String CGROUP_COUNTERS = "/sys/fs/cgroup/cpuacct/cpuacct.usage_percpu";

  private final List<Integer> cpus;
  private final String counters;
  private final Vigil vigil;
  private final Map<String, Long> threadsBefore;
  private final long stolenBefore;
  private long usedBefore;

  /**
   * Uses the per-CPU {@code counters} of cgroup v1 where that file exists. Otherwise it reads every
   * other thread's clock, which misses those that end meanwhile.
   */
  Neighbours(List<Integer> cpus, Collection<Integer> own, String counters, Vigil vigil) {
    this.cpus = cpus;
    this.vigil = vigil;
    this.counters = counters;
    this.threadsBefore = used() > 0 ? Map.of() : otherThreads(own);
    this.stolenBefore = Proc.stolenNanos(cpus);
    mark();
  }

  /** Moves the start to now. Unlike creating this, it takes next to no time. */
  void mark() {
    usedBefore = used();
  }

  /** The foreign time so far, given the processes that are not foreign and their own CPU time. */
  long nanos(Collection<Integer> own, long ownNanos) {
    return processNanos(own, ownNanos) + Proc.stolenNanos(cpus) - stolenBefore;
  }

  /** The same without steal. */
  long processNanos(Collection<Integer> own, long ownNanos) {
    long others = 0;
    if (usedBefore > 0) {
      others = used() - usedBefore - ownNanos;
    } else {
      for (Map.Entry<String, Long> thread : otherThreads(own).entrySet()) {
        long ran = thread.getValue() - threadsBefore.getOrDefault(thread.getKey(), 0L);
        if (ran > 0
            && !vigil.has(thread.getKey())
            && Proc.Stat.of(thread.getKey()).filter(s -> cpus.contains(s.cpu())).isPresent()) {
          others += ran;
        }
      }
    }
    return Math.max(0, others);
  }

  private long used() {
    List<String> perCpu = Proc.words(Proc.read(counters));
    long total = 0;
    for (int cpu : cpus) {
      total += cpu < perCpu.size() ? Long.parseLong(perCpu.get(cpu)) : 0;
    }
    return total == 0 ? 0 : total - vigil.nanos(cpus);
  }

  private static Map<String, Long> otherThreads(Collection<Integer> own) {
    var threads = new HashMap<String, Long>();
    for (int pid : Proc.numbers("/proc")) {
      if (!own.contains(pid)) {
        for (int thread : Proc.numbers("/proc/" + pid + "/task")) {
          String folder = "/proc/" + pid + "/task/" + thread;
          Proc.Schedule.of(folder).ifPresent(s -> threads.put(folder, s.cpuNanos()));
        }
      }
    }
    return threads;
  }
}
