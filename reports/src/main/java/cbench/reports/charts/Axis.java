package cbench.reports.charts;

import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * A quantity along one side of a panel.
 *
 * @param label the quantity's name with its unit
 * @param ticks the tick labels by value; if there are none, round numbers are chosen
 */
public record Axis(String label, Scale scale, Map<Double, String> ticks) {
  /** Values that lie this many times apart are easier to read on a log scale. */
  private static final double LOG_RATIO = 20;

  /** How values become distances. */
  public enum Scale {
    FROM_ZERO,
    FITTED,
    LOG
  }

  public static Axis fromZero(String label) {
    return new Axis(label, Scale.FROM_ZERO, Map.of());
  }

  public static Axis fitted(String label) {
    return new Axis(label, Scale.FITTED, Map.of());
  }

  public static Axis log(String label) {
    return new Axis(label, Scale.LOG, Map.of());
  }

  /** Chooses a log scale if the values are positive and far apart, and the given scale if not. */
  public static Axis logIfFarApart(String label, List<Double> values, Scale otherwise) {
    double least = values.isEmpty() ? 0 : Collections.min(values);
    boolean farApart = least > 0 && Collections.max(values) >= LOG_RATIO * least;
    return new Axis(label, farApart ? Scale.LOG : otherwise, Map.of());
  }

  String title() {
    return scale == Scale.LOG ? label + ", log scale" : label;
  }
}
