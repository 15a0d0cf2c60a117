package cbench.reports.charts;

import cbench.reports.charts.Panel.Bar;
import cbench.reports.charts.Panel.Dot;
import cbench.reports.charts.Panel.Mark;
import cbench.reports.charts.Panel.Row;
import cbench.reports.charts.Panel.Rows;
import cbench.reports.stats.Interval;
import java.awt.Color;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Stream;

/** Lays out panels of rows side by side, after one column of labels. */
final class RowPanels {
  static final String ZONE = "#d5e8dc";

  private static final int ROW = 30;
  private static final int GAP = 24;
  private static final int MOST_LABEL = 250;
  private static final double HALF_BAR = 0.34;

  private RowPanels() {}

  static List<Placed> place(List<Rows> panels, double left, double width) {
    List<String> labels =
        panels.getFirst().rows().stream()
            .map(row -> ChartFont.fit(row.label(), ChartFont.LABEL, MOST_LABEL))
            .toList();
    int gutter = ChartFont.width(labels.stream(), ChartFont.LABEL) + 6;
    List<Integer> notes =
        panels.stream()
            .map(
                panel ->
                    GAP + ChartFont.width(panel.rows().stream().map(Row::note), ChartFont.LABEL))
            .toList();
    double each =
        (width + GAP / 2.0 - gutter - notes.stream().mapToInt(n -> n).sum()) / panels.size();
    var placed = new ArrayList<Placed>();
    double x = left + gutter;
    for (int i = 0; i < panels.size(); i++) {
      Rows panel = panels.get(i);
      var area =
          new Rectangle2D.Double(
              x,
              panel.title().isEmpty() ? GAP / 3.0 : Placed.ABOVE,
              each,
              Math.max(2, labels.size()) * (double) ROW);
      placed.add(
          new Placed(
              panel.title(),
              plot(panel, i == 0 ? labels : List.of(), each + notes.get(i), each),
              area,
              each + notes.get(i) - 6));
      x += each + notes.get(i);
    }
    return placed;
  }

  private static Plot plot(Rows panel, List<String> labels, double pitch, double width) {
    Ruler x = Ruler.fit(panel.x(), extent(panel));
    int rows = panel.rows().size();
    var plot =
        new Plot(x.drawn(pitch, Math.clamp((int) width / 45, 3, 10)), side(labels, rows), false);
    plot.onTheRight(side(panel.rows().stream().map(Row::note).toList(), rows));
    Interval zone = panel.zone();
    if (zone != null) {
      plot.box(Color.decode(ZONE), x.clamped(zone.low()), 0.5 - rows, x.clamped(zone.high()), 0.5);
    }
    for (int y = 0; y < rows; y++) {
      for (Mark mark : panel.rows().get(y).marks()) {
        switch (mark) {
          case Bar bar -> bar(plot, bar, x, -y, width);
          case Dot dot -> dot(plot, dot, x, -y, width);
        }
      }
    }
    return plot;
  }

  private static void bar(Plot plot, Bar bar, Ruler x, int y, double width) {
    double from = x.clamped(bar.from());
    double to = x.clamped(bar.to());
    plot.box(Ink.colour(bar.pen()), from, y - HALF_BAR, to, y + HALF_BAR);
    if (!bar.text().isEmpty()
        && ChartFont.width(Stream.of(bar.text()), ChartFont.SMALL) + 4
            < (to - from) / (x.to() - x.from()) * width) {
      plot.text(bar.text(), Ink.contrasting(bar.pen()), (from + to) / 2, y);
    }
  }

  private static void dot(Plot plot, Dot dot, Ruler x, int y, double width) {
    Interval estimate = dot.estimate();
    Color colour = Ink.colour(dot.pen());
    if (estimate.low() < estimate.high()) {
      plot.segment(colour, x.clamped(estimate.low()), y, x.clamped(estimate.high()), y);
      if (x.cuts(estimate.low())) {
        plot.points(colour, Ink.arrow(-1), new double[] {x.from()}, y);
      }
      if (x.cuts(estimate.high())) {
        plot.points(colour, Ink.arrow(1), new double[] {x.to()}, y);
      }
    }
    // Hundreds of rounds would only cover each other.
    double pixel = (x.to() - x.from()) / width;
    var taken = new HashSet<Long>();
    plot.points(
        Ink.faded(dot.pen()),
        new Ellipse2D.Double(-1.5, -1.5, 3, 3),
        dot.rounds().stream()
            .mapToDouble(x::clamped)
            .filter(at -> taken.add(Math.round(at / pixel)))
            .toArray(),
        y - 0.3);
    if (dot.pen().marker() != Pen.Marker.NONE) {
      plot.points(colour, Ink.shape(dot.pen()), new double[] {x.clamped(estimate.value())}, y);
    }
  }

  private static List<Interval> extent(Rows panel) {
    var extent = new ArrayList<Interval>();
    panel.rows().stream()
        .flatMap(row -> row.marks().stream())
        .forEach(
            mark -> {
              switch (mark) {
                case Bar bar -> extent.add(Interval.exactly(bar.to()));
                case Dot dot -> {
                  extent.add(dot.estimate());
                  dot.rounds().forEach(value -> extent.add(Interval.exactly(value)));
                }
              }
            });
    if (panel.zone() != null) {
      extent.add(Interval.exactly(panel.zone().low()));
      extent.add(Interval.exactly(panel.zone().high()));
    }
    return extent;
  }

  private static TickAxis side(List<String> texts, int rows) {
    var labels = new HashMap<Double, String>();
    for (int y = 0; y < texts.size(); y++) {
      if (!texts.get(y).isEmpty()) {
        labels.put((double) -y, texts.get(y));
      }
    }
    var axis = new TickAxis(null, 0.5 - rows, 0.5, labels);
    axis.setTickLabelPaint(ChartFont.INK);
    return axis;
  }
}
