package cbench.harness.schedule.search;

import static java.util.Objects.requireNonNull;

import cbench.results.LatencyTarget;
import cbench.results.metrics.Histograms;
import cbench.results.metrics.Metric;

/** A bound on a percentile of latency. */
record PercentileGoal(double percentile, double atMostMs) {

  static PercentileGoal of(LatencyTarget target) {
    Metric metric = Metric.named(target.metric()).orElseThrow();
    return new PercentileGoal(requireNonNull(metric.percentile()), target.atMostMs());
  }

  /** Returns how many requests it takes to judge the percentile. */
  double requests() {
    return (double) Histograms.samplesNeeded(percentile);
  }
}
