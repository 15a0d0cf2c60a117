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
    for (String line : ProcFiles.read(root + "/proc/stat").lines().toList()) {
      if (line.startsWith("cpu") && !line.startsWith("cpu ")) {
        List<Long> fields =
            ProcFiles.words(line.substring("cpu".length())).stream().map(Long::valueOf).toList();
        ticks.put(fields.getFirst().intValue(), fields.subList(1, fields.size()));
      }
    }
    return new CpuCounters(ticks);
  }

  /** Whether the file counts these CPUs' time. A sandbox such as gVisor shows only zeros. */
  public boolean covers(List<Integer> cpus) {
    return ticksByCpu.keySet().containsAll(cpus) && idleNanos(cpus) > 0;
  }

  long idleNanos(List<Integer> cpus) {
    return nanos(cpus, IDLE, IO_WAIT);
  }

  /** Returns the time that was charged to processes. */
  public long processNanos(List<Integer> cpus) {
    return nanos(cpus, USER, NICE, SYSTEM, INTERRUPTS, SOFT_INTERRUPTS) - interruptNanos(cpus);
  }

  /**
   * Returns the time in interrupts that was charged to no process. A kernel that charges interrupts
   * to processes can be told by its count of 0 for hard interrupts.
   */
  public long interruptNanos(List<Integer> cpus) {
    return nanos(cpus, INTERRUPTS) == 0 ? 0 : nanos(cpus, INTERRUPTS, SOFT_INTERRUPTS);
  }

  /** Returns the time for which the hypervisor ran something else. */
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
