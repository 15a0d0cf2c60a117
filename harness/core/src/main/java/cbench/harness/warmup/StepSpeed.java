package cbench.harness.warmup;

import cbench.harness.assess.Observation;
import cbench.harness.assess.TrialFailure;
import cbench.harness.server.RunningServer;
import cbench.harness.work.RequestMix;
import cbench.harness.work.ScaledRequests;
import cbench.results.metrics.Histograms;
import cbench.scenarios.RequestKind;
import java.time.Duration;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * Calibrates the CPU step of a server that implements it itself, as Node does. It compares the
 * quickest answers to a short and a long computation, so that the rest of a request cancels.
 */
public final class StepSpeed {
  private static final long SHORT_NANOS = 500_000;
  private static final long LONG_NANOS = 8_500_000;
  private static final int REQUESTS = 8;
  private static final int MOST_PASSES = 7;
  private static final double SETTLED = 0.01;
  private static final long TIMEOUT_NANOS = 30_000_000_000L;

  /** Each round depends on the last, so no server computes this many times faster than the JVM. */
  private static final double FASTEST = 4;

  /** Times the quickest answer to a request that would take {@code nanos} at that speed. */
  interface Timer {
    long quickest(double roundsPerMs, long nanos);
  }

  private StepSpeed() {}

  /**
   * Returns the rounds that take it a millisecond. A low {@code guess} is quicker than a high one.
   */
  public static double roundsPerMs(RunningServer server, RequestKind kind, double guess) {
    return roundsPerMs(
        (speed, nanos) -> quickest(server, kind, speed, nanos),
        guess,
        server.testbed().roundsPerMs());
  }

  static double roundsPerMs(Timer timer, double guess, double jvmRoundsPerMs) {
    var estimates = new double[MOST_PASSES];
    double speed = guess;
    for (int pass = 0; pass < MOST_PASSES; pass++) {
      long longer = timer.quickest(speed, LONG_NANOS);
      // A disturbance can shrink the difference of two times, but can't make one of them short.
      if (longer * FASTEST * jvmRoundsPerMs < LONG_NANOS * speed) {
        throw new TrialFailure(
            "its answers come sooner than their rounds can be computed, so it skips work", true);
      }
      double taken = (double) (longer - timer.quickest(speed, SHORT_NANOS));
      double cost = Math.max(0.1, taken / (LONG_NANOS - SHORT_NANOS));
      speed /= cost;
      if (Math.abs(cost - 1) <= SETTLED) {
        return speed;
      }
      estimates[pass] = speed;
    }
    // The median of the last three is used, since the very last may have been disturbed.
    return DoubleStream.of(estimates).skip(MOST_PASSES - 3).sorted().toArray()[1];
  }

  private static long quickest(RunningServer server, RequestKind kind, double speed, long nanos) {
    var mix =
        new RequestMix(
            List.of(ScaledRequests.computing(kind, (double) nanos)), speed, 1, List.of());
    Observation seen =
        RunningServer.audited(
            server.saturate(
                mix,
                1,
                Duration.ofNanos(REQUESTS * Math.max(nanos, 4 * SHORT_NANOS)),
                TIMEOUT_NANOS));
    return Histograms.decode(seen.tally().kinds().getFirst().latency()).getMinValue();
  }
}
