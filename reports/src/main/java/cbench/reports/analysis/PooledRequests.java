package cbench.reports.analysis;

import cbench.results.Measurement.Counts;
import cbench.results.Measurement.Part;
import cbench.results.Responses;
import cbench.results.metrics.Histograms;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Unit;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * The requests of several rounds, taken together. A histogram is slow to read and large to keep, so
 * it is merged only when asked for.
 */
public final class PooledRequests {
  private static final int STEPS_PER_NINE = 10;
  private static final double NOTABLE_FAILURES = 0.01;

  private final List<Part> parts;
  private final Counts counts;
  private @Nullable Part total;

  public PooledRequests(List<Part> parts) {
    this.parts = parts;
    counts = parts.stream().map(Part::requests).reduce(Counts.NONE, Counts::plus);
  }

  public Counts counts() {
    return counts;
  }

  /** Returns empty if no response came, or none was recorded. */
  public Optional<Responses> responses() {
    return parts.stream().map(Part::responses).filter(Objects::nonNull).reduce(Responses::plus);
  }

  /** Whether enough requests failed to change the picture. */
  public boolean failing() {
    return counts.failed() > NOTABLE_FAILURES * counts.scheduled();
  }

  /** Returns the share of the requests that failed, such as "34.1%". */
  public String failedShare() {
    return Unit.FRACTION.format((double) counts.failed() / counts.scheduled());
  }

  /** Returns null if nothing was timed, or if fewer than ten requests lie beyond the percentile. */
  public @Nullable Double latency(Metric metric) {
    Double percentile = metric.percentile();
    if (percentile != null && !Histograms.resolves((double) counts.timed(), percentile)) {
      return null;
    }
    if (total == null) {
      total =
          parts.size() == 1
              ? parts.getFirst()
              : new Part(counts, Histograms.latency(merged(), meanMs()), null, null);
    }
    return metric.read(total);
  }

  /** Maps percentiles to milliseconds, from the median to the last with ten requests beyond it. */
  public NavigableMap<Double, Double> curve() {
    Histogram all = merged();
    var curve = new TreeMap<Double, Double>();
    double percentile = 50;
    for (int step = 4; Histograms.resolves((double) all.getTotalCount(), percentile); step++) {
      curve.put(percentile, Histograms.percentileMs(all, percentile));
      percentile = 100 - 100 * Math.pow(10, -step / (double) STEPS_PER_NINE);
    }
    return curve;
  }

  private double meanMs() {
    double sum = 0;
    for (Part part : parts) {
      sum += part.latencyMs() == null ? 0 : part.latencyMs().mean() * part.requests().timed();
    }
    return sum / counts.timed();
  }

  private Histogram merged() {
    return parts.stream()
        .map(Part::histogram)
        .filter(Objects::nonNull)
        .map(Histograms::decode)
        .reduce(
            (all, next) -> {
              all.add(next);
              return all;
            })
        .orElseGet(() -> new Histogram(3));
  }
}
