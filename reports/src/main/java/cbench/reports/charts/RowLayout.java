package cbench.reports.charts;

import cbench.reports.charts.Panel.Bar;
import cbench.reports.charts.Panel.Dot;
import cbench.reports.charts.Panel.Mark;
import cbench.reports.charts.Panel.Row;
import cbench.reports.charts.Panel.RowPanel;
import cbench.reports.stats.Interval;
import java.awt.Color;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;

/** Lays out row panels side by side, after one column of labels. */
final class RowLayout {
  private static final int ROW_HEIGHT = 30;
  private static final int GAP = 24;
  private static final int MOST_LABEL_WIDTH = 250;
  private static final double HALF_BAR = 0.34;
  private static final Shape ROUND_SHAPE = new Ellipse2D.Double(-1.5, -1.5, 3, 3);

  private RowLayout() {}

  static List<PanelLayout> of(List<RowPanel> panels, double left, double width) {
    List<String> labels =
        panels.getFirst().rows().stream()
            .map(row -> ChartFont.LABEL.fit(row.label(), MOST_LABEL_WIDTH))
            .toList();
    int labelWidth = ChartFont.LABEL.widest(labels.stream()) + 6;
    int noteWidths = panels.stream().mapToInt(RowLayout::noteWidth).sum();
    double dataWidth = (width + GAP / 2.0 - labelWidth - noteWidths) / panels.size();
    int height = Math.max(2, labels.size()) * ROW_HEIGHT;
    var layouts = new ArrayList<PanelLayout>();
    double x = left + labelWidth;
    for (RowPanel panel : panels) {
      double top = panel.title().isEmpty() ? GAP / 3.0 : PanelLayout.TITLE_HEIGHT;
      double columnWidth = dataWidth + noteWidth(panel);
      Plot plot = plot(panel, layouts.isEmpty() ? labels : List.of(), columnWidth, dataWidth);
      var area = new Rectangle2D.Double(x, top, dataWidth, height);
      layouts.add(new PanelLayout(panel.title(), plot, area, columnWidth - 6));
      x += columnWidth;
    }
    return layouts;
  }

  private static int noteWidth(RowPanel panel) {
    return GAP + ChartFont.LABEL.widest(panel.rows().stream().map(Row::note));
  }

  private static Plot plot(RowPanel panel, List<String> labels, double columnWidth, double width) {
    FittedAxis x = FittedAxis.fit(panel.x(), extent(panel));
    int rows = panel.rows().size();
    TickAxis bottom = x.withTicks(columnWidth, Math.clamp((int) width / 45, 3, 10));
    var plot = new Plot(bottom, rowAxis(labels, rows), false);
    plot.setRightAxis(rowAxis(panel.rows().stream().map(Row::note).toList(), rows));
    Interval zone = panel.zone();
    if (zone != null) {
      Color colour = AwtStyle.colour(RowPanel.ZONE_STYLE);
      plot.box(colour, x.clamped(zone.low()), 0.5 - rows, x.clamped(zone.high()), 0.5);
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

  private static void bar(Plot plot, Bar bar, FittedAxis x, int y, double width) {
    double from = x.clamped(bar.from());
    double to = x.clamped(bar.to());
    plot.box(AwtStyle.colour(bar.style()), from, y - HALF_BAR, to, y + HALF_BAR);
    double barWidth = (to - from) / (x.to() - x.from()) * width;
    if (!bar.text().isEmpty() && ChartFont.SMALL.width(bar.text()) + 4 < barWidth) {
      plot.text(bar.text(), AwtStyle.contrasting(bar.style()), (from + to) / 2, y);
    }
  }

  private static void dot(Plot plot, Dot dot, FittedAxis x, int y, double width) {
    Interval estimate = dot.estimate();
    Color colour = AwtStyle.colour(dot.style());
    if (estimate.low() < estimate.high()) {
      plot.segment(colour, x.clamped(estimate.low()), y, x.clamped(estimate.high()), y);
      if (x.cuts(estimate.low())) {
        plot.points(colour, AwtStyle.arrow(-1), y, x.from());
      }
      if (x.cuts(estimate.high())) {
        plot.points(colour, AwtStyle.arrow(1), y, x.to());
      }
    }
    // Draws one round per pixel, as hundreds would only cover each other.
    double pixel = (x.to() - x.from()) / width;
    var taken = new HashSet<Long>();
    double[] rounds =
        dot.rounds().stream()
            .mapToDouble(x::clamped)
            .filter(at -> taken.add(Math.round(at / pixel)))
            .toArray();
    plot.points(AwtStyle.faded(dot.style()), ROUND_SHAPE, y - 0.3, rounds);
    if (dot.style().marker() != Style.Marker.NONE) {
      plot.points(colour, AwtStyle.shape(dot.style()), y, x.clamped(estimate.value()));
    }
  }

  /** Returns all that the axis must span. */
  private static List<Interval> extent(RowPanel panel) {
    var extent = new ArrayList<Interval>();
    for (Mark mark : panel.rows().stream().flatMap(row -> row.marks().stream()).toList()) {
      switch (mark) {
        case Bar bar -> extent.add(Interval.exactly(bar.to()));
        case Dot dot -> {
          extent.add(dot.estimate());
          dot.rounds().forEach(value -> extent.add(Interval.exactly(value)));
        }
      }
    }
    if (panel.zone() != null) {
      extent.add(Interval.exactly(panel.zone().low()));
      extent.add(Interval.exactly(panel.zone().high()));
    }
    return extent;
  }

  /** Returns a y axis with a text beside each row. Row n is at y = -n, so the first is on top. */
  private static TickAxis rowAxis(List<String> texts, int rows) {
    var labels = new HashMap<Double, String>();
    for (int y = 0; y < texts.size(); y++) {
      if (!texts.get(y).isEmpty()) {
        labels.put((double) -y, texts.get(y));
      }
    }
    var axis = new TickAxis(null, 0.5 - rows, 0.5, labels);
    axis.setTickLabelPaint(ChartFont.LABEL.colour());
    return axis;
  }
}
