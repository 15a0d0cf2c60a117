package cbench.results;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The figures over time of a measurement with phases or a stalling backend.
 *
 * @param phases the figures of the requests that were due in each phase; empty without {@code
 *     load.phases}
 * @param disturbances each burst or stall, in order
 */
public record Course(List<PhaseResult> phases, List<Disturbance> disturbances) {
  /** {@code throughputRps} counts the correct answers that arrived during the phase. */
  public record PhaseResult(
      double rate, double seconds, double throughputRps, Measurement.Part requests) {}

  /**
   * A burst or a stall, in seconds from the start of the window.
   *
   * @param what its name in a sentence, such as "the burst" or "the stall of pay"
   * @param recoveryS the time from its end until latency and failures were as before it; null if
   *     they were not by the end of the window
   */
  public record Disturbance(String what, double fromS, double toS, @Nullable Double recoveryS) {}
}
