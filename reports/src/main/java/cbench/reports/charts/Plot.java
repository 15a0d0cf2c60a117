package cbench.reports.charts;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Paint;
import java.awt.Shape;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.DoubleStream;
import org.jfree.chart.annotations.XYBoxAnnotation;
import org.jfree.chart.annotations.XYLineAnnotation;
import org.jfree.chart.annotations.XYTextAnnotation;
import org.jfree.chart.axis.AxisSpace;
import org.jfree.chart.plot.SeriesRenderingOrder;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.ui.Layer;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.data.xy.DefaultXYDataset;

/** A JFreeChart plot whose data fill exactly a given rectangle, with the axes outside it. */
final class Plot {
  private static final Color GRID = Color.decode("#e6eaee");

  private final DefaultXYDataset series = new DefaultXYDataset();
  private final List<BitSet> hollow = new ArrayList<>();
  private final XYPlot plot;
  private final XYLineAndShapeRenderer renderer =
      new XYLineAndShapeRenderer() {
        @Override
        public Paint getItemFillPaint(int index, int item) {
          return hollow.get(index).get(item) ? Color.WHITE : getItemPaint(index, item);
        }
      };

  Plot(TickAxis x, TickAxis y, boolean horizontalGrid) {
    x.setAxisLineVisible(true);
    renderer.setUseFillPaint(true);
    renderer.setDrawSeriesLineAsPath(true);
    plot = new XYPlot(series, x, y, renderer);
    plot.setSeriesRenderingOrder(SeriesRenderingOrder.FORWARD);
    plot.setBackgroundPaint(null);
    plot.setOutlineVisible(false);
    plot.setInsets(RectangleInsets.ZERO_INSETS);
    plot.setAxisOffset(RectangleInsets.ZERO_INSETS);
    plot.setFixedDomainAxisSpace(new AxisSpace());
    plot.setFixedRangeAxisSpace(new AxisSpace());
    plot.setDomainGridlinePaint(GRID);
    plot.setRangeGridlinePaint(GRID);
    plot.setDomainGridlineStroke(new BasicStroke(1));
    plot.setRangeGridlineStroke(new BasicStroke(1));
    plot.setRangeGridlinesVisible(horizontalGrid);
  }

  void setRightAxis(TickAxis axis) {
    plot.setRangeAxis(1, axis);
  }

  void line(Style style, double[] x, double[] y, BitSet hollowItems) {
    int index = add(x, y, hollowItems, AwtStyle.colour(style), AwtStyle.shape(style));
    renderer.setSeriesStroke(index, AwtStyle.stroke(style));
    renderer.setSeriesLinesVisible(index, style.dash() != Style.Dash.NONE);
    renderer.setSeriesShapesVisible(index, style.marker() != Style.Marker.NONE);
  }

  void points(Color colour, Shape shape, double y, double... xs) {
    double[] ys = DoubleStream.of(xs).map(_ -> y).toArray();
    renderer.setSeriesLinesVisible(add(xs, ys, new BitSet(), colour, shape), false);
  }

  void segment(Color colour, double x1, double y1, double x2, double y2) {
    renderer.addAnnotation(
        new XYLineAnnotation(x1, y1, x2, y2, new BasicStroke(1.5f), colour), Layer.BACKGROUND);
  }

  void box(Color colour, double x1, double y1, double x2, double y2) {
    renderer.addAnnotation(
        new XYBoxAnnotation(x1, y1, x2, y2, null, null, colour), Layer.BACKGROUND);
  }

  void text(String text, Color colour, double x, double y) {
    var annotation = new XYTextAnnotation(text, x, y);
    annotation.setFont(ChartFont.SMALL.font());
    annotation.setPaint(colour);
    plot.addAnnotation(annotation);
  }

  void draw(Graphics2D graphics, Rectangle2D area) {
    plot.draw(graphics, area, null, null, null);
  }

  private int add(double[] x, double[] y, BitSet hollowItems, Color colour, Shape shape) {
    int index = hollow.size();
    hollow.add(hollowItems);
    series.addSeries(index, new double[][] {x, y});
    renderer.setSeriesPaint(index, colour);
    renderer.setSeriesShape(index, shape);
    return index;
  }
}
