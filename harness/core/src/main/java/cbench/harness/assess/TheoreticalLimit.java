package cbench.harness.assess;

import cbench.harness.load.Tally;
import cbench.harness.plan.PlannedResource;
import cbench.harness.probe.Usage;
import cbench.results.Limit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Computes the limits on throughput from the requests that were actually drawn. */
final class TheoreticalLimit {
  /** The CPU step's speed may drift by this share between being timed and being used. */
  private static final double CALIBRATION_ERROR = 0.03;

  private TheoreticalLimit() {}

  static @Nullable Limit limit(MeasurementContext context, Observation seen) {
    Tally.Span span = seen.tally().span();
    // There is no limit if the cores are unknown, or if answers come before their work.
    if (context.cores() == null
        || span.ok() == 0
        || seen.jobs() != null
        || seen.spec().target().mix() == null
        || RequestAccounting.injected(seen) > 0) {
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
    if (!RequestAccounting.known(seen)) {
      // Steps of unknown length lower every limit, so only one that was nearly reached means
      // anything.
      return lowest != null && span.ok() * 1e9 / span.nanos() >= Limit.REACHED * lowest.rps()
          ? lowest.withShared(shared)
          : null;
    }
    return lowest == null
        ? null
        : lowest.withCpuRps(Double.isFinite(cpuRps) ? cpuRps : null).withShared(shared);
  }

  /** Of two limits that differ only by rounding, the earlier one stays. */
  private static boolean isBelow(Limit limit, @Nullable Limit earlier) {
    return limit.rps() < (earlier == null ? Double.POSITIVE_INFINITY : earlier.rps() * (1 - 1e-9));
  }

  /** Raises a limit that the server beat by less than the calibration's error. */
  private static double corrected(double limitRps, Tally.Span span) {
    double served = span.ok() * 1e9 / span.nanos();
    return served <= limitRps * (1 + CALIBRATION_ERROR) ? Math.max(limitRps, served) : limitRps;
  }

  /** Describes each figure that theory rules out. It judges the whole span, which is exact. */
  static List<String> impossibilities(MeasurementContext context, Observation seen) {
    Tally.Span span = seen.tally().span();
    Usage usage = seen.usage();
    if (usage == null || context.resources().isEmpty()) {
      return List.of();
    }
    var found = new ArrayList<String>();
    boolean limited = context.cores() != null && seen.jobs() == null;
    for (int i = 0; limited && i < context.resources().size(); i++) {
      PlannedResource resource = context.resources().get(i);
      double share = span.heldNanos().get(i) / resource.count() / span.nanos();
      if (share > 1 + CALIBRATION_ERROR) {
        found.add(
            "it served %d%% of the most that is possible (limit: %s)"
                .formatted(Math.round(100 * share), resource.name()));
      }
    }
    // The CPU time of children that have ended is known only to the tick.
    double slack = usage.switches() == null ? 40e6 : 0;
    double useful = CpuShares.usefulNanos(span);
    if (useful > (usage.cpuNanos() + slack) * (1 + CALIBRATION_ERROR)) {
      found.add(
          "its answers take %d ms of CPU, but it used %d ms"
              .formatted(Math.round(useful / 1e6), Math.round(usage.cpuNanos() / 1e6)));
    }
    return found;
  }
}
