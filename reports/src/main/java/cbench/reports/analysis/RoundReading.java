package cbench.reports.analysis;

import static java.util.Objects.requireNonNull;

import cbench.reports.stats.Interval;
import cbench.results.Capacity;
import cbench.results.Course.Disturbance;
import cbench.results.Measurement;
import cbench.results.Measurement.Counts;
import cbench.results.Measurement.Part;
import cbench.results.metrics.Histograms;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Metric.Better;
import org.jspecify.annotations.Nullable;

/** What one measurement proves about a metric, which may be less than the figure it stores. */
public final class RoundReading {
  /** The share of quick failures that a mean or a maximum may leave out. */
  private static final double FEW_FAILURES = 0.001;

  private RoundReading() {}

  static @Nullable Interval of(Measurement m, Metric metric, @Nullable String request) {
    Interval reading = recorded(m, metric, request);
    return reading == null || m.handicap().isEmpty() ? reading : oneSided(reading, metric, true);
  }

  /** Opens one end of a reading: the truth may be any amount {@code better}, or else worse. */
  static Interval oneSided(Interval reading, Metric metric, boolean better) {
    boolean neither = metric.better() == Better.NEITHER;
    boolean higher = better == (metric.better() == Better.HIGHER);
    double low = neither || !higher ? Double.NEGATIVE_INFINITY : reading.low();
    double high = neither || higher ? Double.POSITIVE_INFINITY : reading.high();
    return new Interval(reading.value(), low, high);
  }

  private static @Nullable Interval recorded(
      Measurement m, Metric metric, @Nullable String request) {
    Double value = metric.read(m, request);
    if (value != null && metric == Metric.RECOVERY) {
      return m.disturbances().stream()
          .map(disturbance -> recovery(m, disturbance))
          .reduce(RoundReading::longer)
          .orElseThrow();
    }
    if (value == null || !Double.isFinite(value)) {
      return null;
    }
    if (m.harnessBound() || openEnded(m, metric)) {
      double low =
          metric == Metric.THROUGHPUT || searched(metric) ? value : Double.NEGATIVE_INFINITY;
      return new Interval(value, low, Double.POSITIVE_INFINITY);
    }
    if (searched(metric) && m.capacity() != null) {
      return new Interval(value, value, value + untried(m, m.capacity(), metric));
    }
    double stuck = Soundness.stuckShare(m);
    if (!metric.isLatency()) {
      return metric == Metric.FAILED_PCT
          ? new Interval(value, value, value + (100 - value) * stuck)
          : Interval.exactly(value);
    }
    double worst = worstLatency(requireNonNull(m.part(request)), stuck, metric.percentile(), value);
    return new Interval(value, Math.max(0, value - m.resolutionMs()), worst + m.resolutionMs());
  }

  /** Whether the harness gave out before the server did, or the window ended before a recovery. */
  static boolean openEnded(Measurement m, Metric metric) {
    return metric == Metric.RECOVERY
        ? m.disturbances().stream().anyMatch(disturbance -> disturbance.recoveryS() == null)
        : searched(metric) && m.capacity() != null && m.capacity().missedRps() == null;
  }

  /** A recovery that did not come took at least what was left of the window. */
  public static Interval recovery(Measurement m, Disturbance disturbance) {
    Double seconds = disturbance.recoveryS();
    if (seconds == null) {
      double left = Math.max(0, m.durationS() - disturbance.toS());
      return new Interval(left, m.harnessBound() ? 0 : left, Double.POSITIVE_INFINITY);
    }
    return m.harnessBound() ? Interval.unbounded(seconds) : Interval.exactly(seconds);
  }

  private static Interval longer(Interval a, Interval b) {
    return new Interval(
        Math.max(a.value(), b.value()), Math.max(a.low(), b.low()), Math.max(a.high(), b.high()));
  }

  private static boolean searched(Metric metric) {
    return metric == Metric.CAPACITY || metric == Metric.SHARE_OF_LIMIT;
  }

  /** Returns how far above its answer a search left rates untried, beyond the tie band. */
  private static double untried(Measurement m, Capacity capacity, Metric metric) {
    double reach = requireNonNull(capacity.missedRps()) / (1 + Metric.CAPACITY.band().size());
    double rps = Math.max(0, reach - capacity.rps());
    return metric == Metric.CAPACITY ? rps : rps / requireNonNull(m.limit()).rps();
  }

  /**
   * Returns the latency if every request without a correct answer had taken for ever. So would the
   * requests that users did not send during the share of the time for which they were {@code
   * stuck}.
   */
  private static double worstLatency(
      Part part, double stuck, @Nullable Double percentile, double recorded) {
    Counts counts = part.requests();
    if (counts.ok() == counts.scheduled() && stuck == 0) {
      return recorded;
    }
    if (percentile == null) {
      boolean sound =
          counts.unanswered() == 0
              && stuck == 0
              && counts.failed() <= FEW_FAILURES * counts.scheduled();
      return sound ? recorded : Double.POSITIVE_INFINITY;
    }
    double wanted = (counts.scheduled() - counts.unanswered()) / (1 - stuck);
    double rank = Math.ceil(percentile / 100 * Math.max((double) counts.scheduled(), wanted));
    if (!(rank <= counts.ok()) || part.histogram() == null) {
      return Double.POSITIVE_INFINITY;
    }
    // Unanswered requests were recorded at the time waited, and may all lie below that rank.
    double shifted = 100 * (rank + counts.unanswered()) / counts.timed();
    return Math.max(
        recorded, Histograms.percentileMs(Histograms.decode(part.histogram()), shifted));
  }
}
