package cbench.harness.schedule.search;

import static java.util.Objects.requireNonNull;

import cbench.reports.analysis.Backlog;
import cbench.reports.analysis.Soundness;
import cbench.results.Capacity;
import cbench.results.Limit;
import cbench.results.Measurement;
import cbench.results.metrics.Histograms;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * What one probe showed.
 *
 * @param confirming whether it was a long one
 * @param missed why it did not meet the target; null if it did
 * @param ratio its latency over the target; at least {@link #RATIO_OF_FAILURE} if requests failed
 * @param clear whether it was too far from the target for chance to have decided
 * @param paused whether one pause of the server is enough to explain that it missed
 */
record ProbeResult(
    CapacitySearch.Probe probe,
    boolean confirming,
    @Nullable Double latencyMs,
    @Nullable String missed,
    double ratio,
    boolean clear,
    boolean paused,
    boolean harnessBound) {

  private static final double MOST_FAILURES = 0.001;

  /** A few failures can come together by chance, but this share of them does not. */
  private static final double CLEAR_FAILURES = 0.01;

  /** Failures say that a rate is too high, but not by how much. */
  private static final double RATIO_OF_FAILURE = 1.25;

  static ProbeResult of(
      CapacitySearch.Probe probe, boolean confirming, PercentileGoal goal, Measurement m) {
    Measurement.Counts counts = m.requests();
    double failures = (double) (counts.scheduled() - counts.ok()) / Math.max(1, counts.scheduled());
    if (m.histogram() == null) {
      return new ProbeResult(
          probe,
          confirming,
          null,
          "nothing was answered",
          RATIO_OF_FAILURE,
          true,
          false,
          m.harnessBound());
    }
    Histogram histogram = Histograms.decode(requireNonNull(m.histogram()));
    double ms = histogram.getValueAtPercentile(goal.percentile()) / 1e6;
    double ratio = ms / goal.atMostMs();
    // The more of a percentile is queueing or chance, the more it varies between probes.
    double spread = 1 - histogram.getValueAtPercentile(goal.percentile() / 2) / 1e6 / ms;
    boolean clear = Math.abs(Math.log(ratio)) > 1.5 * spread;
    String missed = ratio > 1 ? "latency was over the target" : null;
    Optional<String> failing = Soundness.failingWork(List.of(m));
    Limit limit = m.limit();
    if (failures > MOST_FAILURES) {
      missed = String.format(Locale.ROOT, "%.2f%% of requests failed", 100 * failures);
      clear = (clear && ratio > 1) || failures > CLEAR_FAILURES;
      ratio = Math.max(ratio, RATIO_OF_FAILURE);
    } else if (failing.isPresent()) {
      missed = failing.get();
      ratio = Math.max(ratio, RATIO_OF_FAILURE);
    } else if (Backlog.grew(m)) {
      missed = "the backlog kept growing";
      clear = true;
    } else if (missed == null && limit != null && probe.rate() > limit.rps()) {
      missed = "the rate is above the limit set by " + limit.bottleneck();
      clear = true;
    }
    // The requests that are due during a pause miss the target, except those near its end.
    double lateMs = Objects.requireNonNullElse(m.longestSilenceMs(), 0.0) - goal.atMostMs();
    boolean paused =
        missed != null && lateMs / 1e3 > (1 - goal.percentile() / 100) * probe.seconds();
    return new ProbeResult(probe, confirming, ms, missed, ratio, clear, paused, m.harnessBound());
  }

  /** Returns this result as it is stored when the probe was invalid and does not count. */
  ProbeResult repeated() {
    return new ProbeResult(
        probe,
        confirming,
        latencyMs,
        "it was invalid, and was repeated",
        ratio,
        clear,
        paused,
        harnessBound);
  }

  double rate() {
    return probe.rate();
  }

  boolean met() {
    return missed == null;
  }

  Capacity.Probe stored() {
    return new Capacity.Probe(probe.rate(), probe.seconds(), latencyMs, missed);
  }
}
