package cbench.harness.capacity;

import static java.util.Objects.requireNonNull;

import cbench.results.LatencyTarget;
import cbench.results.metrics.Histograms;
import cbench.results.metrics.Metric;

/** A bound on a percentile of latency. */
record Goal(double percentile, double atMostMs) {

  static Goal of(LatencyTarget target) {
    Metric metric = Metric.named(target.metric()).orElseThrow();
    return new Goal(requireNonNull(metric.percentile()), target.atMostMs());
  }

  /** How many requests it takes to judge the percentile. */
  double requests() {
    return (double) Histograms.samplesNeeded(percentile);
  }
}
