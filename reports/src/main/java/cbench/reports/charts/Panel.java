package cbench.reports.charts;

import cbench.reports.stats.Interval;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One plotting area. A chart's panels are all of one kind. */
public sealed interface Panel {

  /** Lines over a common x axis. */
  record LinePanel(String title, Axis x, Axis y, List<Line> lines, List<Shade> shades)
      implements Panel {
    public LinePanel(String title, Axis x, Axis y, List<Line> lines) {
      this(title, x, y, lines, List.of());
    }
  }

  /** A range of x, coloured behind the lines. */
  record Shade(Style style, double from, double to) {}

  /** Points joined in their order. The line breaks wherever a y is NaN. */
  record Line(Style style, List<DataPoint> points) {
    public static Line horizontal(Style style, double fromX, double toX, double y) {
      return new Line(style, List.of(new DataPoint(fromX, y), new DataPoint(toX, y)));
    }
  }

  /** A point with its interval. It is drawn hollow if its y is only a lower bound. */
  record DataPoint(double x, Interval y, boolean lowerBound) {
    /** Makes a point without an interval. A null y breaks the line. */
    public DataPoint(double x, @Nullable Double y) {
      this(x, Interval.exactly(y == null ? Double.NaN : y), false);
    }
  }

  /**
   * Labelled rows against one axis. Panels side by side share the labels of the first.
   *
   * @param zone a range to shade, whose ends may be infinite, or null for none
   */
  record RowPanel(String title, Axis x, List<Row> rows, @Nullable Interval zone) implements Panel {
    public static final Style ZONE_STYLE = Style.fill("#d5e8dc");
  }

  /** Marks with a label on their left and a note on their right. */
  record Row(String label, String note, List<Mark> marks) {}

  /** A thing drawn in a row. */
  sealed interface Mark {}

  /** A bar, with text inside it if that fits. */
  record Bar(Style style, double from, double to, String text) implements Mark {}

  /** An estimate, its interval, and beneath them the rounds' values that it came from. */
  record Dot(Style style, Interval estimate, List<Double> rounds) implements Mark {}
}
