package cbench.reports.charts;

import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * A quantity along one side of a panel.
 *
 * @param label with the unit
 * @param ticks labels by value, or empty for round numbers
 */
public record Axis(String label, Scale scale, Map<Double, String> ticks) {
  /** Values that lie this many times apart are easier to read on a log scale. */
  private static final double WIDE = 20;

  /** How values become distances. */
  public enum Scale {
    FROM_ZERO,
    FITTED,
    LOG
  }

  public Axis(String label, Scale scale) {
    this(label, scale, Map.of());
  }

  /** A log scale if the values call for one. */
  public static Axis suiting(String label, List<Double> values, Scale otherwise) {
    boolean wide =
        !values.isEmpty()
            && Collections.min(values) > 0
            && Collections.max(values) >= WIDE * Collections.min(values);
    return new Axis(label, wide ? Scale.LOG : otherwise);
  }

  String title() {
    return scale == Scale.LOG ? label + ", log scale" : label;
  }
}
