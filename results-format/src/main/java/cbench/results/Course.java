package cbench.results;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The figures over time of a measurement with phases or a stalling backend.
 *
 * @param phases the figures of the requests that were due in each phase; empty without {@code
 *     load.phases}
 * @param disturbances each burst or stall, in order
 * @param traffic null in results from before it was recorded
 */
public record Course(
    List<PhaseResult> phases, List<Disturbance> disturbances, @Nullable List<Traffic> traffic) {

  /**
   * What happened in one slice of the window.
   *
   * @param seconds the slice's end, from the start of the window
   * @param attempts the first attempts and retries that fell due in it
   * @param answers the correct answers that arrived in it
   * @param waiting the requests whose clients were still waiting at its end
   */
  public record Traffic(double seconds, long attempts, long answers, long waiting) {}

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
