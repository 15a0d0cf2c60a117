package cbench.reports.charts;

import cbench.reports.charts.Panel.Line;
import cbench.reports.charts.Panel.Lines;
import cbench.reports.charts.Panel.Shade;
import cbench.reports.charts.Panel.Spot;
import cbench.reports.stats.Interval;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Lays out panels of curves in a grid. */
final class LinePanels {
  private static final int GAP = 14;
  private static final int AXIS_TITLE = 34;

  private LinePanels() {}

  static List<Placed> place(List<Lines> panels, double left, double width) {
    int columns = panels.size() == 4 ? 2 : Math.min(3, panels.size());
    int height = panels.size() == 1 ? 300 : panels.size() <= columns ? 240 : 160;
    List<Ruler> ys =
        panels.stream().map(panel -> ruler(panels, panel, Lines::y, Spot::y).lowered()).toList();
    int yTicks = height / 32;
    int gutter =
        AXIS_TITLE
            + ChartFont.width(
                ys.stream().flatMap(y -> y.ticks(yTicks).values().stream()), ChartFont.LABEL);
    double pitch = width / columns;
    var placed = new ArrayList<Placed>();
    for (int i = 0; i < panels.size(); i++) {
      Lines panel = panels.get(i);
      Ruler x = ruler(panels, panel, Lines::x, spot -> Interval.exactly(spot.x()));
      Ruler y = ys.get(i);
      int above = panel.title().isEmpty() ? GAP : Placed.ABOVE;
      int row = i / columns;
      var area =
          new Rectangle2D.Double(
              left + i % columns * pitch + gutter,
              above + row * (above + height + Placed.BELOW),
              pitch - gutter - GAP,
              height);
      var plot =
          new Plot(
              x.drawn(pitch, Math.min(10, (int) area.width / 36)),
              y.drawn(height + Placed.BELOW, yTicks),
              true);
      for (Shade shade : panel.shades()) {
        plot.box(
            Ink.colour(shade.pen()),
            x.clamped(shade.from()),
            y.from(),
            x.clamped(shade.to()),
            y.to());
      }
      panel.lines().forEach(line -> draw(plot, line, x, y));
      placed.add(new Placed(panel.title(), plot, area, area.width + GAP));
    }
    return placed;
  }

  private static Ruler ruler(
      List<Lines> panels, Lines panel, Function<Lines, Axis> axis, Function<Spot, Interval> value) {
    return Ruler.fit(
        axis.apply(panel),
        panels.stream()
            .filter(other -> axis.apply(other).equals(axis.apply(panel)))
            .flatMap(other -> other.lines().stream())
            .flatMap(line -> line.spots().stream())
            .map(value)
            .toList());
  }

  private static void draw(Plot plot, Line line, Ruler x, Ruler y) {
    List<Spot> spots = line.spots();
    var hollow = new BitSet();
    for (int i = 0; i < spots.size(); i++) {
      Spot spot = spots.get(i);
      hollow.set(i, spot.hollow());
      if (spot.y().low() < spot.y().high()) {
        double at = x.position(spot.x());
        plot.segment(
            Ink.faded(line.pen()), at, y.clamped(spot.y().low()), at, y.clamped(spot.y().high()));
      }
    }
    double[] xs = spots.stream().mapToDouble(spot -> x.position(spot.x())).toArray();
    double[] ys = spots.stream().mapToDouble(spot -> y.position(spot.y().value())).toArray();
    plot.curve(line.pen(), xs, ys, hollow);
    if (line.pen().marker() == Pen.Marker.NONE) {
      plot.curve(line.pen().with(Pen.Marker.DOT), xs, lone(ys), hollow);
    }
  }

  /** Only the values between two breaks, which a bare line would not show. */
  static double[] lone(double[] ys) {
    IntPredicate absent = i -> i < 0 || i == ys.length || Double.isNaN(ys[i]);
    return IntStream.range(0, ys.length)
        .mapToDouble(i -> absent.test(i - 1) && absent.test(i + 1) ? ys[i] : Double.NaN)
        .toArray();
  }
}
