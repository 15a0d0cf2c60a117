package cbench.reports.charts;

import cbench.reports.charts.Chart.LegendEntry;
import cbench.reports.charts.Panel.LinePanel;
import cbench.reports.charts.Panel.RowPanel;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Line2D;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jfree.chart.util.ShapeUtils;

/** Places a chart's title, subtitle, warnings, legend and panels, and draws them. */
final class ChartLayout {
  static final int WIDTH = 880;

  private static final int MARGIN = 16;
  private static final int INNER_WIDTH = WIDTH - 2 * MARGIN;
  private static final int HEADER_HEIGHT = 54;
  private static final int LEGEND_LINE_HEIGHT = 20;
  private static final int WARNING_HEIGHT = 17;
  private static final int SWATCH_WIDTH = 24;

  /** An entry of the legend with its place. */
  private record Swatch(String label, Style style, int x, int y) {}

  private final Chart chart;
  private final List<Swatch> legend = new ArrayList<>();
  private final List<PanelLayout> panels;
  private final int panelTop;

  ChartLayout(Chart chart) {
    this.chart = chart;
    int x = WIDTH;
    int y = HEADER_HEIGHT + chart.warnings().size() * WARNING_HEIGHT;
    for (LegendEntry entry : chart.legend()) {
      String label = ChartFont.LABEL.fit(entry.label(), INNER_WIDTH / 2.0);
      int width = SWATCH_WIDTH + 4 + ChartFont.LABEL.width(label);
      if (x + width > WIDTH - MARGIN) {
        x = MARGIN;
        y += LEGEND_LINE_HEIGHT;
      }
      legend.add(new Swatch(label, entry.style(), x, y));
      x += width + MARGIN;
    }
    panelTop = y + 6;
    Stream<? extends Panel> all = chart.panels().stream();
    panels =
        switch (chart.panels().getFirst()) {
          case LinePanel _ ->
              LineLayout.of(all.map(LinePanel.class::cast).toList(), MARGIN, INNER_WIDTH);
          case RowPanel _ ->
              RowLayout.of(all.map(RowPanel.class::cast).toList(), MARGIN, INNER_WIDTH);
        };
  }

  int height() {
    return panelTop + (int) panels.getLast().area().getMaxY() + PanelLayout.AXIS_HEIGHT;
  }

  void draw(Graphics2D graphics) {
    graphics.setPaint(Color.WHITE);
    graphics.fillRect(0, 0, WIDTH, height());
    ChartFont.TITLE.draw(graphics, chart.title(), MARGIN, 28, INNER_WIDTH);
    ChartFont.SUBTITLE.draw(graphics, chart.subtitle(), MARGIN, 48, INNER_WIDTH);
    int baseline = 49;
    for (String warning : chart.warnings()) {
      baseline += WARNING_HEIGHT;
      ChartFont.WARNING.draw(graphics, warning, MARGIN, baseline, INNER_WIDTH);
    }
    legend.forEach(swatch -> draw(graphics, swatch));
    panels.forEach(panel -> panel.draw(graphics, panelTop));
  }

  private static void draw(Graphics2D graphics, Swatch swatch) {
    Style style = swatch.style();
    double right = swatch.x() + SWATCH_WIDTH;
    double middle = swatch.y() - 4.0;
    graphics.setPaint(AwtStyle.colour(style));
    if (style.dash() != Style.Dash.NONE) {
      graphics.setStroke(AwtStyle.stroke(style));
      graphics.draw(new Line2D.Double(swatch.x(), middle, right, middle));
    }
    if (style.marker() != Style.Marker.NONE) {
      double centre = right - (style.dash() == Style.Dash.NONE ? 8 : SWATCH_WIDTH / 2.0);
      graphics.fill(ShapeUtils.createTranslatedShape(AwtStyle.shape(style), centre, middle));
    }
    ChartFont.LABEL.draw(graphics, swatch.label(), right + 4, swatch.y(), INNER_WIDTH);
  }
}
