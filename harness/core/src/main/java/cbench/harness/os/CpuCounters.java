package cbench.harness.os;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * One reading of {@code /proc/stat}, which covers the whole host even in a container. Its times are
 * sampled on the kernel's tick, except for stolen time and, on some kernels, idle time.
 */
public record CpuCounters(Map<Integer, List<Long>> ticksByCpu) {
  private static final int USER = 0;
  private static final int NICE = 1;
  private static final int SYSTEM = 2;
  private static final int IDLE = 3;
  private static final int IO_WAIT = 4;
  private static final int INTERRUPTS = 5;
  private static final int SOFT_INTERRUPTS = 6;
  private static final int STOLEN = 7;

  public static CpuCounters now() {
    return read("");
  }

  /** Reads the file under {@code root}, which is empty for this machine's own. */
  public static CpuCounters read(String root) {
    var ticks = new HashMap<Integer, List<Long>>();
    ProcFiles.read(root + "/proc/stat")
        .lines()
        .filter(line -> line.startsWith("cpu") && !line.startsWith("cpu "))
        .map(ProcFiles::words)
        .forEach(
            fields ->
                ticks.put(
                    Integer.valueOf(fields.getFirst().substring("cpu".length())),
                    fields.stream().skip(1).map(Long::valueOf).toList()));
    return new CpuCounters(ticks);
  }

  /** Whether these CPUs are counted. A sandbox such as gVisor shows only zeros. */
  public boolean covers(List<Integer> cpus) {
    return ticksByCpu.keySet().containsAll(cpus) && idleNanos(cpus) > 0;
  }

  long idleNanos(List<Integer> cpus) {
    return nanos(cpus, IDLE, IO_WAIT);
  }

  /** The time that processes were charged for. */
  public long processNanos(List<Integer> cpus) {
    return nanos(cpus, USER, NICE, SYSTEM, INTERRUPTS, SOFT_INTERRUPTS) - interruptNanos(cpus);
  }

  /**
   * The time in interrupts that no process was charged for. Only a kernel that keeps such time
   * apart ever counts any for hard interrupts.
   */
  public long interruptNanos(List<Integer> cpus) {
    return nanos(cpus, INTERRUPTS) == 0 ? 0 : nanos(cpus, INTERRUPTS, SOFT_INTERRUPTS);
  }

  /** The time for which the hypervisor ran something else. */
  public long stolenNanos(List<Integer> cpus) {
    return nanos(cpus, STOLEN);
  }

  private long nanos(List<Integer> cpus, int... fields) {
    return cpus.stream()
            .filter(ticksByCpu::containsKey)
            .map(ticksByCpu::get)
            .flatMapToLong(ticks -> IntStream.of(fields).mapToLong(ticks::get))
            .sum()
        * ProcFiles.TICK_NANOS;
  }
}
