package cbench.reports.charts;

import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;

/** A panel that is ready to draw. Its data fill the area, whose y counts from below the legend. */
record PanelLayout(String title, Plot plot, Rectangle2D.Double area, double titleWidth) {
  static final int TITLE_HEIGHT = 28;
  static final int AXIS_HEIGHT = 46;

  void draw(Graphics2D graphics, int top) {
    var moved = new Rectangle2D.Double(area.x, top + area.y, area.width, area.height);
    if (!title.isEmpty()) {
      ChartFont.HEADING.draw(graphics, title, moved.x, moved.y - 8, titleWidth);
    }
    plot.draw(graphics, moved);
  }
}
