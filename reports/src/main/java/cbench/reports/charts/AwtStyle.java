package cbench.reports.charts;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Shape;
import java.awt.Stroke;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import org.jfree.chart.util.ShapeUtils;

/** Turns a style into the colours, strokes and shapes of Java 2D. */
final class AwtStyle {
  private AwtStyle() {}

  static Color colour(Style style) {
    return style.dash() == Style.Dash.FAINT || style.marker() == Style.Marker.SHADE
        ? faded(style)
        : Color.decode(style.colour());
  }

  static Color faded(Style style) {
    Color colour = Color.decode(style.colour());
    return new Color(colour.getRed(), colour.getGreen(), colour.getBlue(), 128);
  }

  /** Returns a colour for text on top of the style's colour. */
  static Color contrasting(Style style) {
    Color colour = colour(style);
    boolean light = colour.getRed() + 2 * colour.getGreen() + colour.getBlue() > 600;
    return light ? Color.decode(Style.BLACK) : Color.WHITE;
  }

  static Stroke stroke(Style style) {
    return switch (style.dash()) {
      case SOLID, NONE -> new BasicStroke(1.75f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND);
      case FAINT -> new BasicStroke(1, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND);
      case DASHED -> dashes(6, 4);
      case DOTTED -> dashes(1.5f, 3);
    };
  }

  static Shape shape(Style style) {
    return switch (style.marker()) {
      case CIRCLE, NONE -> new Ellipse2D.Double(-4, -4, 8, 8);
      case SQUARE -> new Rectangle2D.Double(-3.5, -3.5, 7, 7);
      case UP -> ShapeUtils.createUpTriangle(4);
      case DIAMOND -> ShapeUtils.createDiamond(4.75f);
      case DOWN -> ShapeUtils.createDownTriangle(4);
      case BAR -> new Rectangle2D.Double(-0.25, -9, 0.5, 18);
      case CROSS -> ShapeUtils.createDiagonalCross(3, 0.4f);
      case DOT -> new Ellipse2D.Double(-2, -2, 4, 4);
      case BLOCK, SHADE -> new Rectangle2D.Double(-6, -6, 12, 12);
    };
  }

  /** Returns the head of an interval that passes the axis: -1 points left, and 1 right. */
  static Shape arrow(int direction) {
    var head = new Path2D.Double();
    head.moveTo(0, 0);
    head.lineTo(-5.0 * direction, -2.5);
    head.lineTo(-5.0 * direction, 2.5);
    head.closePath();
    return head;
  }

  private static Stroke dashes(float... pattern) {
    return new BasicStroke(1.5f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, pattern, 0);
  }
}
