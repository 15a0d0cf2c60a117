package cbench.reports;

import static java.util.Objects.requireNonNull;

import cbench.reports.data.Measurement;
import cbench.reports.data.Measurement.Counts;
import cbench.reports.data.Measurement.Part;
import cbench.reports.stats.Interval;
import org.jspecify.annotations.Nullable;

/** What one measurement proves about a metric, which may be less than the figure it stores. */
final class Readings {
  /** The share of quick failures that a mean or a maximum may leave out. */
  private static final double FEW_FAILURES = 0.001;

  private Readings() {}

  static @Nullable Interval of(Measurement m, Metric metric, @Nullable String request) {
    Double value = metric.read(m, request);
    if (value == null || !Double.isFinite(value)) {
      return null;
    }
    if (m.harnessBound()) {
      boolean floor = metric == Metric.THROUGHPUT || metric == Metric.SHARE_OF_LIMIT;
      return floor
          ? new Interval(value, value, Double.POSITIVE_INFINITY)
          : Interval.unbounded(value);
    }
    if (!metric.isLatency()) {
      return Interval.exactly(value);
    }
    double worst = worstLatency(requireNonNull(m.part(request)), metric.percentile(), value);
    return new Interval(value, Math.max(0, value - m.resolutionMs()), worst + m.resolutionMs());
  }

  /** The figure if every request without a correct answer had taken for ever. */
  private static double worstLatency(Part part, @Nullable Double percentile, double recorded) {
    Counts counts = part.requests();
    if (counts.ok() == counts.scheduled()) {
      return recorded;
    }
    if (percentile == null) {
      boolean sound =
          counts.unanswered() == 0 && counts.failed() <= FEW_FAILURES * counts.scheduled();
      return sound ? recorded : Double.POSITIVE_INFINITY;
    }
    double rank = Math.ceil(percentile / 100 * counts.scheduled());
    if (rank > counts.ok() || part.histogram() == null) {
      return Double.POSITIVE_INFINITY;
    }
    // Those recorded at the time waited may all stand below that rank.
    double shifted = 100 * (rank + counts.unanswered()) / counts.timed();
    return Math.max(
        recorded, Histograms.percentileMs(Histograms.decode(part.histogram()), shifted));
  }
}
