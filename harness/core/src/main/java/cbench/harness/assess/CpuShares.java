package cbench.harness.assess;

import cbench.harness.load.LoadSpec;
import cbench.harness.load.Tally;
import cbench.harness.probe.Usage;
import cbench.results.Measurement;

/** Splits the server cores' time into useful, overhead, foreign and idle. */
final class CpuShares {
  private CpuShares() {}

  static Measurement.Cpu of(MeasurementContext context, Observation seen, Usage usage) {
    Tally.Span span = seen.tally().span();
    Long requests = RequestAccounting.requests(seen);
    Double perRequestUs = requests == null ? null : usage.cpuNanos() / 1e3 / requests;
    Integer cores = context.cores();
    if (cores == null) {
      return new Measurement.Cpu(null, null, null, null, perRequestUs);
    }
    double busy = Math.min(100, 100 * busyCores(context, seen, usage) / cores);
    Long foreignNanos = usage.foreignNanos();
    // Steal is known only to the tick, so the sum can pass 100 by a little.
    Double foreign =
        foreignNanos == null
            ? null
            : Math.min(100 - busy, 100.0 * foreignNanos / usage.wallNanos() / cores);
    Double idle = foreign == null ? null : 100 - busy - foreign;
    if (!RequestAccounting.known(seen) || !RequestAccounting.accounted(seen)) {
      return new Measurement.Cpu(null, null, foreign, idle, perRequestUs);
    }
    double useful =
        usage.cpuNanos() <= 0 ? 0 : busy * Math.min(1, usefulNanos(span) / usage.cpuNanos());
    return new Measurement.Cpu(useful, busy - useful, foreign, idle, perRequestUs);
  }

  /** Returns the time of the CPU steps served. The cores are always the first resource. */
  static double usefulNanos(Tally.Span span) {
    return span.heldNanos().getFirst();
  }

  /**
   * Returns the mean number of busy cores. The CPU time over the whole span is exact, but it counts
   * the filling and draining of the server as idle. If those take long, the readings at the
   * window's edges are used.
   */
  private static double busyCores(MeasurementContext context, Observation seen, Usage usage) {
    LoadSpec.Timing timing = seen.spec().timing();
    boolean promptEnd =
        seen.spec().pace().closed()
            ? seen.tally().span().lost() == 0
            : seen.tally().span().nanos() <= timing.settleNanos() + 1.01 * timing.durationNanos();
    if (context.brief()
        && promptEnd
        && seen.jobs() == null
        && context.driver().equals(MeasurementContext.OWN_DRIVER)) {
      return (double) usage.cpuNanos() / seen.tally().span().nanos();
    }
    Usage.Snapshot first = usage.snapshots().getFirst();
    Usage.Snapshot last = usage.snapshots().getLast();
    return Math.max(0, last.cpuNanos() - first.cpuNanos())
        / (double) (last.wallNanos() - first.wallNanos());
  }
}
