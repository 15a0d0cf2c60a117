package cbench.harness.trial;

import cbench.api.Step;
import cbench.harness.host.Usage;
import cbench.harness.load.Drive;
import cbench.harness.work.Mix;
import cbench.scenarios.Distribution;
import cbench.scenarios.StepSpec;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Times the CPU step in a warmed server, where it may cost a little more or less than when it was
 * calibrated. The server's CPU clock is read over requests with a long step and with a short one,
 * so that the cost of the request around the step cancels.
 */
final class StepCost {
  private static final long SHORT_NANOS = 1_000_000;
  private static final long LONG_NANOS = 11_000_000;
  private static final long TIMEOUT_NANOS = 10_000_000_000L;

  /** Further off than this, it isn't the same step: the server is cold, or has skipped the work. */
  private static final double PLAUSIBLE = 0.1;

  private StepCost() {}

  /** The cost over the calibrated cost, or null if it can't be told. */
  static @Nullable Double ratio(Subject subject) {
    double small = cpuNanos(subject, SHORT_NANOS, Duration.ofMillis(25));
    if (!(small < 2 * SHORT_NANOS)) {
      return null;
    }
    double ratio =
        (cpuNanos(subject, LONG_NANOS, Duration.ofMillis(100)) - small)
            / (LONG_NANOS - SHORT_NANOS);
    return Math.abs(ratio - 1) <= PLAUSIBLE ? ratio : null;
  }

  private static double cpuNanos(Subject subject, long stepNanos, Duration duration) {
    var step = new StepSpec(Step.Kind.CPU, Distribution.fixed((double) stepNanos), List.of());
    Mix mix = Mix.of(List.of(step), subject.bench().roundsPerMs());
    var drive =
        new Drive(
            subject.target(mix),
            Drive.Pace.ofRate(1e9 / stepNanos, false),
            new Drive.Timing(0, duration.toNanos(), TIMEOUT_NANOS),
            new Drive.Connections(1, 1, 0, 1),
            stepNanos);
    Observation seen = subject.observe(subject.bench().generator(), drive, List.of(), true);
    Audit.check(seen);
    Usage usage = seen.usage();
    if (usage == null || usage.collectorNanos() == null) {
      return Double.NaN;
    }
    return (double) (usage.cpuNanos() - usage.compilerNanos() - usage.collectorNanos())
        / seen.tally().span().ok();
  }
}
