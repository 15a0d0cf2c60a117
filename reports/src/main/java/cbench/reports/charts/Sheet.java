package cbench.reports.charts;

import cbench.reports.charts.Chart.LegendEntry;
import cbench.reports.charts.Panel.Lines;
import cbench.reports.charts.Panel.Rows;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jfree.chart.util.ShapeUtils;

/** A whole chart laid out: title, subtitle, legend and panels. */
final class Sheet {
  static final int WIDTH = 880;

  private static final int MARGIN = 16;
  private static final int INNER = WIDTH - 2 * MARGIN;
  private static final int HEADER = 54;
  private static final int LINE = 20;
  private static final int WARNING = 17;
  private static final int SWATCH = 24;

  private record Swatch(String label, Pen pen, int x, int y) {}

  private final Chart chart;
  private final List<Swatch> legend = new ArrayList<>();
  private final List<Placed> panels;
  private final int top;

  Sheet(Chart chart) {
    this.chart = chart;
    int x = WIDTH;
    int y = HEADER + chart.warnings().size() * WARNING;
    for (LegendEntry key : chart.legend()) {
      String label = ChartFont.fit(key.label(), ChartFont.LABEL, INNER / 2.0);
      int width = SWATCH + 4 + ChartFont.width(Stream.of(label), ChartFont.LABEL);
      if (x + width > WIDTH - MARGIN) {
        x = MARGIN;
        y += LINE;
      }
      legend.add(new Swatch(label, key.pen(), x, y));
      x += width + MARGIN;
    }
    top = y + 6;
    panels =
        switch (chart.panels().getFirst()) {
          case Lines _ ->
              LinePanels.place(
                  chart.panels().stream().map(Lines.class::cast).toList(), MARGIN, INNER);
          case Rows _ ->
              RowPanels.place(
                  chart.panels().stream().map(Rows.class::cast).toList(), MARGIN, INNER);
        };
  }

  int height() {
    return top + (int) panels.getLast().area().getMaxY() + Placed.BELOW;
  }

  void draw(Graphics2D graphics) {
    graphics.setPaint(Color.WHITE);
    graphics.fillRect(0, 0, WIDTH, height());
    write(graphics, chart.title(), ChartFont.TITLE, ChartFont.INK, MARGIN, 28, INNER);
    write(graphics, chart.subtitle(), ChartFont.HEADING, ChartFont.SOFT, MARGIN, 48, INNER);
    for (int i = 0; i < chart.warnings().size(); i++) {
      write(
          graphics,
          chart.warnings().get(i),
          ChartFont.LABEL,
          ChartFont.AMBER,
          MARGIN,
          49.0 + (i + 1) * WARNING,
          INNER);
    }
    legend.forEach(swatch -> draw(graphics, swatch));
    for (Placed panel : panels) {
      Rectangle2D area = panel.area();
      var moved =
          new Rectangle2D.Double(area.getX(), top + area.getY(), area.getWidth(), area.getHeight());
      if (!panel.title().isEmpty()) {
        write(
            graphics,
            panel.title(),
            ChartFont.HEADING,
            ChartFont.INK,
            moved.x,
            moved.y - 8,
            panel.titleWidth());
      }
      panel.plot().draw(graphics, moved);
    }
  }

  private static void draw(Graphics2D graphics, Swatch swatch) {
    Pen pen = swatch.pen();
    double middle = swatch.y() - 4.0;
    graphics.setPaint(Ink.colour(pen));
    if (pen.dash() != Pen.Dash.NONE) {
      graphics.setStroke(Ink.stroke(pen));
      graphics.draw(new Line2D.Double(swatch.x(), middle, swatch.x() + SWATCH, middle));
    }
    if (pen.marker() != Pen.Marker.NONE) {
      double centre = swatch.x() + (pen.dash() == Pen.Dash.NONE ? SWATCH - 8 : SWATCH / 2.0);
      graphics.fill(ShapeUtils.createTranslatedShape(Ink.shape(pen), centre, middle));
    }
    write(
        graphics,
        swatch.label(),
        ChartFont.LABEL,
        ChartFont.INK,
        swatch.x() + SWATCH + 4,
        swatch.y(),
        INNER);
  }

  private static void write(
      Graphics2D graphics,
      String text,
      Font font,
      Color colour,
      double x,
      double baseline,
      double width) {
    graphics.setFont(font);
    graphics.setPaint(colour);
    graphics.drawString(ChartFont.fit(text, font, width), (float) x, (float) baseline);
  }
}
