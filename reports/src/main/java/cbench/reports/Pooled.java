package cbench.reports;

import cbench.reports.data.Measurement.Counts;
import cbench.reports.data.Measurement.Latency;
import cbench.reports.data.Measurement.Part;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * The requests of several rounds, taken together.
 *
 * @param curve milliseconds by percentile, from the median to the last that ten samples resolve
 */
record Pooled(Part total, NavigableMap<Double, Double> curve) {
  private static final int STEPS_PER_NINE = 10;

  static Pooled of(List<Part> parts) {
    Counts counts = parts.stream().map(Part::requests).reduce(Counts.NONE, Counts::plus);
    var all = new Histogram(3);
    for (Part part : parts) {
      if (part.histogram() != null) {
        all.add(Histograms.decode(part.histogram()));
      }
    }
    var curve = new TreeMap<Double, Double>();
    double percentile = 50;
    for (int step = 4; Histograms.resolves((double) all.getTotalCount(), percentile); step++) {
      curve.put(percentile, Histograms.percentileMs(all, percentile));
      percentile = 100 - 100 * Math.pow(10, -step / (double) STEPS_PER_NINE);
    }
    Latency latency = parts.size() == 1 ? parts.getFirst().latencyMs() : Histograms.latency(all);
    return new Pooled(new Part(counts, latency, null), curve);
  }

  Counts counts() {
    return total.requests();
  }

  /** Null where nothing was timed, or too few samples lie beyond the percentile. */
  @Nullable Double latency(Metric metric) {
    Double percentile = metric.percentile();
    return percentile == null || Histograms.resolves((double) counts().timed(), percentile)
        ? metric.read(total)
        : null;
  }
}
