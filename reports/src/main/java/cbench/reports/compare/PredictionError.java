package cbench.reports.compare;

import cbench.reports.analysis.Cell;
import cbench.reports.stats.Sample;
import cbench.results.metrics.Metric;
import java.util.Optional;

/** Says how far a predicted figure is from the measured one. */
public final class PredictionError {
  private PredictionError() {}

  /**
   * Returns a share of the measured figure, or nothing if either is missing, zero or only a bound.
   */
  public static Optional<Double> of(Cell predicted, Cell measured, Metric metric) {
    return figure(predicted, metric)
        .flatMap(own -> figure(measured, metric).map(truth -> own / truth - 1));
  }

  private static Optional<Double> figure(Cell cell, Metric metric) {
    Sample sample = cell.sample(metric, null);
    return Optional.ofNullable(cell.figure(metric, null))
        .filter(
            value ->
                value > 0
                    && Double.isFinite(value)
                    && (sample.isEmpty() || sample.average().bounded()));
  }
}
