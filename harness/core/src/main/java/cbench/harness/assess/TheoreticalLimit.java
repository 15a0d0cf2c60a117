package cbench.harness.assess;

import cbench.harness.load.Tally;
import cbench.harness.plan.PlannedResource;
import cbench.harness.probe.Usage;
import cbench.results.Limit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The limits on throughput, from the work that was actually drawn. */
final class TheoreticalLimit {
  /** What the CPU step's speed may drift by between being timed and being used. */
  private static final double CALIBRATION_ERROR = 0.03;

  private TheoreticalLimit() {}

  static @Nullable Limit limit(MeasurementContext context, Observation seen) {
    Tally.Span span = seen.tally().span();
    // Without known cores the server may have had any number; deferred answers precede their work.
    if (context.cores() == null
        || span.ok() == 0
        || seen.jobs() != null
        || !RequestAccounting.known(seen)) {
      return null;
    }
    double cpuRps =
        corrected(
            context.resources().getFirst().rps(CpuShares.usefulNanos(span) / span.ok()), span);
    Limit lowest = null;
    Limit shared = null;
    for (int i = 0; i < context.resources().size(); i++) {
      PlannedResource resource = context.resources().get(i);
      double rps = corrected(resource.rps(span.heldNanos().get(i) / span.ok()), span);
      var limit = new Limit(rps, resource.name(), null, null, resource.kind(), resource.option());
      lowest = isBelow(limit, lowest) ? limit : lowest;
      shared = resource.kind() == Limit.Kind.SHARED && isBelow(limit, shared) ? limit : shared;
    }
    return lowest == null
        ? null
        : lowest.withCpuRps(Double.isFinite(cpuRps) ? cpuRps : null).withShared(shared);
  }

  /** Of two limits that differ only by rounding, the earlier one stays. */
  private static boolean isBelow(Limit limit, @Nullable Limit earlier) {
    return limit.rps() < (earlier == null ? Double.POSITIVE_INFINITY : earlier.rps() * (1 - 1e-9));
  }

  /** A span that beats a limit by less than the calibration's error shows that it was too low. */
  private static double corrected(double limitRps, Tally.Span span) {
    double served = span.ok() * 1e9 / span.nanos();
    return served <= limitRps * (1 + CALIBRATION_ERROR) ? Math.max(limitRps, served) : limitRps;
  }

  /** What the figures claim that cannot be so. Judged over the span, which has no edges. */
  static List<String> impossibilities(MeasurementContext context, Observation seen) {
    Tally.Span span = seen.tally().span();
    Usage usage = seen.usage();
    if (usage == null || context.resources().isEmpty()) {
      return List.of();
    }
    var found = new ArrayList<String>();
    for (int i = 0;
        i < context.resources().size() && context.cores() != null && seen.jobs() == null;
        i++) {
      PlannedResource resource = context.resources().get(i);
      double share = span.heldNanos().get(i) / resource.count() / span.nanos();
      if (share > 1 + CALIBRATION_ERROR) {
        found.add(
            String.format(
                Locale.ROOT,
                "it served %.0f%% of the most that is possible (limit: %s)",
                100 * share,
                resource.name()));
      }
    }
    // The CPU time of children that have ended is known only to the tick.
    double slack = usage.switches() == null ? 40e6 : 0;
    if (CpuShares.usefulNanos(span) > (usage.cpuNanos() + slack) * (1 + CALIBRATION_ERROR)) {
      found.add(
          String.format(
              Locale.ROOT,
              "its answers take %.0f ms of CPU, but it used %.0f ms",
              CpuShares.usefulNanos(span) / 1e6,
              usage.cpuNanos() / 1e6));
    }
    return found;
  }
}
