package cbench.reports.gate;

import cbench.results.Measurement;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Unit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One figure that a gate compares at a load point.
 *
 * @param metric null for the share of unusual statuses, which is no metric as it depends on the
 *     baseline
 * @param request one kind of request, or null for all
 * @param read gives the figure of a measurement, or null if it has none
 */
public record Criterion(
    Topic topic,
    @Nullable Metric metric,
    String label,
    Unit unit,
    @Nullable String request,
    Threshold threshold,
    Function<Measurement, @Nullable Double> read) {
  /**
   * What a criterion is about. Where several regress, an earlier topic says more about the cause.
   */
  public enum Topic {
    ANSWERS,
    FAILURES,
    COUNTS,
    SERVICES,
    MEMORY,
    ONE_KIND,
    /** The figures that {@code --threshold} applies to as it stands. */
    MAIN,
    TAIL
  }

  static Criterion of(Topic topic, Metric metric, @Nullable String request, Threshold threshold) {
    return new Criterion(
        topic,
        metric,
        metric.label(request),
        metric.unit(),
        request,
        threshold,
        m -> metric.read(m, request));
  }

  /** Returns 1 if a rise is worse, -1 if a fall is, and 0 if any change is. */
  int worse() {
    return metric == null
        ? 1
        : switch (metric.better()) {
          case LOWER -> 1;
          case HIGHER -> -1;
          case NEITHER -> 0;
        };
  }

  /** Whether a harness at its own limit could hide a change in it. */
  boolean dependsOnTheHarness() {
    return metric != null && metric.ofAnswers();
  }
}
