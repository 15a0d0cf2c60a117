package cbench.reports.charts;

import cbench.reports.charts.Panel.DataPoint;
import cbench.reports.charts.Panel.Line;
import cbench.reports.charts.Panel.LinePanel;
import cbench.reports.charts.Panel.Shade;
import cbench.reports.stats.Interval;
import java.awt.Color;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lays out line panels in a grid. */
final class LineLayout {
  private static final int GAP = 14;
  private static final int AXIS_TITLE_WIDTH = 34;

  private LineLayout() {}

  static List<PanelLayout> of(List<LinePanel> panels, double left, double width) {
    int columns = panels.size() == 4 ? 2 : Math.min(3, panels.size());
    int height = panels.size() == 1 ? 300 : panels.size() <= columns ? 240 : 160;
    int yTicks = height / 32;
    List<FittedAxis> ys =
        panels.stream()
            .map(panel -> fit(panels, panel, LinePanel::y, DataPoint::y).withRoomBelowZero())
            .toList();
    Stream<String> yLabels = ys.stream().flatMap(y -> y.ticks(yTicks).values().stream());
    int axisWidth = AXIS_TITLE_WIDTH + ChartFont.AXIS.widest(yLabels);
    double columnWidth = width / columns;
    double dataWidth = columnWidth - axisWidth - GAP;
    var layouts = new ArrayList<PanelLayout>();
    for (int i = 0; i < panels.size(); i++) {
      LinePanel panel = panels.get(i);
      FittedAxis x = fit(panels, panel, LinePanel::x, point -> Interval.exactly(point.x()));
      FittedAxis y = ys.get(i);
      TickAxis bottom = x.withTicks(columnWidth, Math.min(10, (int) dataWidth / 36));
      var plot = new Plot(bottom, y.withTicks(height + PanelLayout.AXIS_HEIGHT, yTicks), true);
      for (Shade shade : panel.shades()) {
        Color colour = AwtStyle.colour(shade.style());
        plot.box(colour, x.clamped(shade.from()), y.from(), x.clamped(shade.to()), y.to());
      }
      panel.lines().forEach(line -> draw(plot, line, x, y));
      int above = panel.title().isEmpty() ? GAP : PanelLayout.TITLE_HEIGHT;
      int top = above + (i / columns) * (above + height + PanelLayout.AXIS_HEIGHT);
      double start = left + i % columns * columnWidth + axisWidth;
      var area = new Rectangle2D.Double(start, top, dataWidth, height);
      layouts.add(new PanelLayout(panel.title(), plot, area, dataWidth + GAP));
    }
    return layouts;
  }

  /** Fits one of a panel's axes to the data of all the panels that have an equal axis. */
  private static FittedAxis fit(
      List<LinePanel> panels,
      LinePanel panel,
      Function<LinePanel, Axis> axis,
      Function<DataPoint, Interval> value) {
    Stream<DataPoint> points =
        panels.stream()
            .filter(other -> axis.apply(other).equals(axis.apply(panel)))
            .flatMap(other -> other.lines().stream())
            .flatMap(line -> line.points().stream());
    return FittedAxis.fit(axis.apply(panel), points.map(value).toList());
  }

  private static void draw(Plot plot, Line line, FittedAxis x, FittedAxis y) {
    List<DataPoint> points = line.points();
    double[] xs = points.stream().mapToDouble(point -> x.position(point.x())).toArray();
    double[] ys = points.stream().mapToDouble(point -> y.position(point.y().value())).toArray();
    var hollow = new BitSet();
    for (int i = 0; i < points.size(); i++) {
      hollow.set(i, points.get(i).lowerBound());
      Interval interval = points.get(i).y();
      if (interval.low() < interval.high()) {
        Color colour = AwtStyle.faded(line.style());
        plot.segment(colour, xs[i], y.clamped(interval.low()), xs[i], y.clamped(interval.high()));
      }
    }
    plot.line(line.style(), xs, ys, hollow);
    if (line.style().marker() == Style.Marker.NONE) {
      plot.line(line.style().withMarker(Style.Marker.DOT), xs, isolated(ys), hollow);
    }
  }

  /** Keeps only the values between two breaks, which a line without markers would not show. */
  static double[] isolated(double[] ys) {
    IntPredicate absent = i -> i < 0 || i == ys.length || Double.isNaN(ys[i]);
    return IntStream.range(0, ys.length)
        .mapToDouble(i -> absent.test(i - 1) && absent.test(i + 1) ? ys[i] : Double.NaN)
        .toArray();
  }
}
