package cbench.harness.warmup;

import cbench.harness.assess.Observation;
import cbench.harness.load.LoadSpec;
import cbench.harness.probe.Usage;
import cbench.harness.server.RunningServer;
import cbench.harness.work.RequestMix;
import cbench.harness.work.ScaledRequests;
import cbench.scenarios.RequestKind;
import java.util.List;
import java.util.Objects;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * Times the CPU step in a warmed server, where it may cost a little more or less than when it was
 * calibrated. The server's CPU clock is read over requests that compute for long and for short, so
 * that the cost of the request around the step cancels.
 */
public final class StepCost {
  private static final long SHORT_NANOS = 2_000_000;
  private static final long LONG_NANOS = 32_000_000;
  private static final int TRIES = 3;
  private static final long AGREEMENT_NANOS = 60_000;
  private static final long TIMEOUT_NANOS = 10_000_000_000L;

  /** A cost further off than this means that the server is cold, or has skipped the work. */
  private static final double PLAUSIBLE = 0.1;

  private StepCost() {}

  /** Returns the cost over the calibrated cost, or null if it can't be told. */
  public static @Nullable Double ratio(RunningServer server, RequestKind kind, double roundsPerMs) {
    double small = leastCpuNanos(server, kind, roundsPerMs, SHORT_NANOS, 4);
    if (!(small < 1.5 * SHORT_NANOS)) {
      return null;
    }
    double ratio =
        (leastCpuNanos(server, kind, roundsPerMs, LONG_NANOS, 1) - small)
            / (LONG_NANOS - SHORT_NANOS);
    return Math.abs(ratio - 1) <= PLAUSIBLE ? ratio : null;
  }

  /**
   * Returns the least of several tries, or NaN unless the second least agrees with it. Interference
   * only ever adds time, and would pass the model's overhead off as useful work.
   */
  private static double leastCpuNanos(
      RunningServer server, RequestKind kind, double roundsPerMs, long nanos, int requests) {
    double[] tries =
        DoubleStream.generate(() -> cpuNanos(server, kind, roundsPerMs, nanos, requests))
            .limit(TRIES)
            .sorted()
            .toArray();
    return tries[1] - tries[0] <= AGREEMENT_NANOS ? tries[0] : Double.NaN;
  }

  private static double cpuNanos(
      RunningServer server, RequestKind kind, double roundsPerMs, long nanos, int requests) {
    var mix =
        new RequestMix(
            List.of(ScaledRequests.computing(kind, (double) nanos)), roundsPerMs, 1, List.of());
    var spec =
        new LoadSpec(
            server.target(mix),
            LoadSpec.Pace.ofRate(1e9 / nanos, false),
            new LoadSpec.Timing(0, requests * nanos, TIMEOUT_NANOS),
            new LoadSpec.Connections(1, 1, 0, 1),
            nanos);
    Observation seen = RunningServer.audited(server.observe(spec));
    Usage usage = seen.usage();
    if (usage == null
        || usage.collectorNanos() == null
        || Objects.requireNonNullElse(usage.foreignNanos(), 0L) > usage.wallNanos() / 10) {
      return Double.NaN;
    }
    return (double) (usage.cpuNanos() - usage.compilerNanos() - usage.collectorNanos())
        / seen.tally().span().ok();
  }
}
