package cbench.harness.host;

import java.util.HashMap;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;

/**
 * The scheduler's counters for each thread of a process tree at one moment, by its /proc folder.
 */
record Threads(Map<String, Counters> byFolder) {
  private static final Pattern COMPILER = Pattern.compile("C[12] Compiler.*");
  private static final Pattern COLLECTOR =
      Pattern.compile("VM Thread|GC Thread.*|G1 .*|Z(Worker|Driver|Director).*|Shenandoah.*");

  /** What a thread is for, going by the names that HotSpot gives its own. */
  enum Job {
    COMPILER,
    COLLECTOR,
    OTHER
  }

  record Counters(Job job, Proc.Schedule schedule) {}

  static Threads of(Tree tree) {
    var threads = new HashMap<String, Counters>();
    for (int pid : tree.pids()) {
      for (int thread : Proc.numbers("/proc/" + pid + "/task")) {
        String folder = "/proc/" + pid + "/task/" + thread;
        Job job = job(Proc.read(folder + "/comm"));
        Proc.Schedule.of(folder).ifPresent(s -> threads.put(folder, new Counters(job, s)));
      }
    }
    return new Threads(threads);
  }

  /** CPU time since {@code earlier} of the threads with this job. */
  long cpuNanosSince(Threads earlier, Job job) {
    return since(earlier, counters -> counters.job == job ? counters.schedule.cpuNanos() : 0);
  }

  long switchesSince(Threads earlier) {
    return since(earlier, counters -> counters.schedule.switches());
  }

  /** False if threads have ended and taken their counters with them, idle compilers aside. */
  boolean accountsFor(Threads earlier) {
    return !byFolder.isEmpty()
        && earlier.byFolder.entrySet().stream()
            .allMatch(e -> e.getValue().job == Job.COMPILER || byFolder.containsKey(e.getKey()));
  }

  /** Whether a compiler thread has work at this instant, even if it is waiting for a core. */
  boolean compiling() {
    return byFolder.entrySet().stream()
        .anyMatch(
            e ->
                e.getValue().job == Job.COMPILER
                    && Proc.read(e.getKey() + "/stat").contains(") R "));
  }

  private long since(Threads earlier, ToLongFunction<Counters> counter) {
    long total = 0;
    for (Map.Entry<String, Counters> thread : byFolder.entrySet()) {
      Counters before = earlier.byFolder.get(thread.getKey());
      total +=
          counter.applyAsLong(thread.getValue())
              - (before == null ? 0 : counter.applyAsLong(before));
    }
    return total;
  }

  private static Job job(String name) {
    if (COMPILER.matcher(name).matches()) {
      return Job.COMPILER;
    }
    return COLLECTOR.matcher(name).matches() ? Job.COLLECTOR : Job.OTHER;
  }
}
