package cbench.harness.io;

/**
 * A reading of the clocks that tell how long a loop has had work. Only differences have a meaning.
 *
 * @param cpuNanos the thread's CPU clock. A kernel with {@code CONFIG_IRQ_TIME_ACCOUNTING} leaves
 *     out of it the network processing that the thread's own writes cause
 * @param awakeNanos wall time, less that spent waiting for events or for a CPU
 * @param spunNanos the time spent polling in vain
 */
public record BusyTime(long cpuNanos, long awakeNanos, long spunNanos) {
  public static final BusyTime ZERO = new BusyTime(0, 0, 0);

  /** Returns the busy time since then. Both clocks can only read low, so the higher counts. */
  public long nanosSince(BusyTime earlier) {
    return Math.max(cpuNanos - earlier.cpuNanos, awakeNanos - earlier.awakeNanos)
        - (spunNanos - earlier.spunNanos);
  }
}
