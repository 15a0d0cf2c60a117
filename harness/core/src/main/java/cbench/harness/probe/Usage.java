package cbench.harness.probe;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a process tree used while it was watched.
 *
 * @param foreignNanos what others took from its CPUs; null where they could do so unseen
 * @param stolenNanos the part of that which the hypervisor took
 * @param collectorNanos the CPU time of all of the garbage collector's threads; null if some ended
 * @param switches the context switches; null if threads ended, and their counters were lost
 * @param threads their number at the end; null outside Linux, as is {@code pssBytes}
 * @param snapshots a snapshot at each of the moments that were asked for
 * @param allocatedBytes null unless counters were asked for and could be read, as is {@code calls}
 */
public record Usage(
    long wallNanos,
    long cpuNanos,
    @Nullable Long foreignNanos,
    long stolenNanos,
    long compilerNanos,
    @Nullable Long collectorNanos,
    @Nullable Long switches,
    @Nullable Integer threads,
    @Nullable Long pssBytes,
    List<Snapshot> snapshots,
    @Nullable Long allocatedBytes,
    @Nullable Calls calls) {
  /**
   * What the server sent to other programs.
   *
   * @param writes on the connections that it still holds
   * @param otherConnections the further connections that anything on its host opened, which may
   *     hold calls that were missed
   */
  public record Calls(long writes, long otherConnections) {}

  /** The CPU time used up to a moment of the watch, and the private memory then. */
  public record Snapshot(long wallNanos, long cpuNanos, long privateBytes) {}
}
