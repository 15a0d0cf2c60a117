package cbench.harness.probe;

import cbench.harness.os.Linux;
import cbench.harness.os.ProcFiles;
import cbench.harness.os.ProcessTree;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The scheduler's counters for each thread of a process tree, keyed by its /proc folder. */
public record ThreadCounters(Map<String, Counters> byFolder) {
  private static final Pattern COMPILER = Pattern.compile("C[12] Compiler.*");
  private static final Pattern COLLECTOR =
      Pattern.compile(
          "VM Thread|GC Thread.*|G1 .*|[XZ](Worker|Driver|Director|Uncommitter).*|Shenandoah.*");

  /** What a thread is for, going by the names that HotSpot gives its own. */
  public enum Job {
    COMPILER,
    COLLECTOR,
    OTHER
  }

  record Counters(Job job, ProcFiles.SchedStat stat) {}

  public static ThreadCounters of(ProcessTree tree) {
    var threads = new HashMap<String, Counters>();
    for (int pid : tree.pids()) {
      for (String folder : ProcFiles.numbered("/proc/" + pid + "/task")) {
        Job job = job(ProcFiles.read(folder + "/comm"));
        ProcFiles.SchedStat.of(folder).ifPresent(s -> threads.put(folder, new Counters(job, s)));
      }
    }
    return new ThreadCounters(threads);
  }

  static boolean isJvm(int pid) {
    return ProcFiles.numbered("/proc/" + pid + "/task").stream()
        .anyMatch(folder -> ProcFiles.read(folder + "/comm").equals("VM Thread"));
  }

  /** Pins every thread if some belong to a JVM, and returns whether they do. */
  public boolean pinIfJvm(List<Integer> cpus) {
    boolean jvm = byFolder.values().stream().anyMatch(thread -> thread.job == Job.COMPILER);
    if (jvm) {
      byFolder.keySet().forEach(folder -> Linux.pin(id(folder), cpus));
    }
    return jvm;
  }

  /** Pins only the threads of JIT compilers. */
  public void pinCompilers(List<Integer> cpus) {
    byFolder.entrySet().stream()
        .filter(thread -> thread.getValue().job == Job.COMPILER)
        .forEach(thread -> Linux.pin(id(thread.getKey()), cpus));
  }

  private static int id(String folder) {
    return Integer.parseInt(folder.substring(folder.lastIndexOf('/') + 1));
  }

  /** Returns the CPU time since {@code earlier} of the threads with this job. */
  public long cpuNanosSince(ThreadCounters earlier, Job job) {
    return since(earlier, counters -> counters.job == job ? counters.stat.cpuNanos() : 0);
  }

  /** Returns null if a collector's thread has ended, which happens only when its JVM does. */
  @Nullable Long collectorNanosSince(ThreadCounters earlier) {
    return stillHas(earlier, Job.COLLECTOR) ? cpuNanosSince(earlier, Job.COLLECTOR) : null;
  }

  /** Returns null if a thread has ended, unless it was a compiler's, which seldom switches. */
  @Nullable Long switchesSince(ThreadCounters earlier) {
    return stillHas(earlier, Job.COLLECTOR) && stillHas(earlier, Job.OTHER)
        ? since(earlier, counters -> counters.stat.switches())
        : null;
  }

  /** Returns false if threads with this job have ended, since their counters are then lost. */
  private boolean stillHas(ThreadCounters earlier, Job job) {
    return !byFolder.isEmpty()
        && earlier.byFolder.entrySet().stream()
            .allMatch(e -> e.getValue().job != job || byFolder.containsKey(e.getKey()));
  }

  /** Whether a compiler thread has work at this instant, even if it is waiting for a core. */
  public boolean compiling() {
    return byFolder.entrySet().stream()
        .anyMatch(e -> e.getValue().job == Job.COMPILER && ProcFiles.runnable(e.getKey()));
  }

  private long since(ThreadCounters earlier, ToLongFunction<Counters> counter) {
    long total = 0;
    for (Map.Entry<String, Counters> thread : byFolder.entrySet()) {
      Counters before = earlier.byFolder.get(thread.getKey());
      total += counter.applyAsLong(thread.getValue());
      total -= before == null ? 0 : counter.applyAsLong(before);
    }
    return total;
  }

  static Job job(String name) {
    if (COMPILER.matcher(name).matches()) {
      return Job.COMPILER;
    }
    return COLLECTOR.matcher(name).matches() ? Job.COLLECTOR : Job.OTHER;
  }
}
