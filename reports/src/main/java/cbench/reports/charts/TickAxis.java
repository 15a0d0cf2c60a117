package cbench.reports.charts;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jfree.chart.axis.AxisState;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTick;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.TextAnchor;
import org.jspecify.annotations.Nullable;

/** An axis with given ends and labels, so that nothing on it depends on the locale. */
final class TickAxis extends NumberAxis {
  private static final long serialVersionUID = 1;
  private static final int LABEL_GAP = 8;

  private final transient Map<Double, String> labels;

  TickAxis(@Nullable String title, double from, double to, Map<Double, String> labels) {
    super(title);
    this.labels = new TreeMap<>(labels);
    setRange(from, to);
    setLabelFont(ChartFont.AXIS.font());
    setLabelPaint(ChartFont.AXIS.colour());
    setTickLabelFont(ChartFont.AXIS.font());
    setTickLabelPaint(ChartFont.AXIS.colour());
    setAxisLinePaint(Color.decode("#9aa5b1"));
    setAxisLineVisible(false);
    setTickMarksVisible(false);
  }

  /** Below a panel, leaves out each label that would touch the one before it. */
  @Override
  public List<NumberTick> refreshTicks(
      Graphics2D graphics, AxisState state, Rectangle2D area, RectangleEdge edge) {
    boolean below = edge.equals(RectangleEdge.BOTTOM);
    TextAnchor beside =
        edge.equals(RectangleEdge.LEFT) ? TextAnchor.CENTER_RIGHT : TextAnchor.CENTER_LEFT;
    TextAnchor anchor = below ? TextAnchor.TOP_CENTER : beside;
    var ticks = new ArrayList<NumberTick>();
    double taken = Double.NEGATIVE_INFINITY;
    for (Map.Entry<Double, String> label : labels.entrySet()) {
      double centre = valueToJava2D(label.getKey(), area, edge);
      double half = graphics.getFontMetrics(getTickLabelFont()).stringWidth(label.getValue()) / 2.0;
      if (!below || centre - half >= taken + LABEL_GAP) {
        ticks.add(new NumberTick(label.getKey(), label.getValue(), anchor, TextAnchor.CENTER, 0));
        taken = centre + half;
      }
    }
    return ticks;
  }
}
