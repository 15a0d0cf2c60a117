package cbench.reports.charts;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Shape;
import java.awt.Stroke;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import org.jfree.chart.util.ShapeUtils;

/** A pen in the terms of Java 2D. */
final class Ink {
  private Ink() {}

  static Color colour(Pen pen) {
    return pen.dash() == Pen.Dash.FAINT || pen.marker() == Pen.Marker.SHADE
        ? faded(pen)
        : Color.decode(pen.colour());
  }

  static Color faded(Pen pen) {
    Color colour = Color.decode(pen.colour());
    return new Color(colour.getRed(), colour.getGreen(), colour.getBlue(), 128);
  }

  /** For text on top of the pen's colour. */
  static Color contrasting(Pen pen) {
    Color colour = colour(pen);
    return colour.getRed() + 2 * colour.getGreen() + colour.getBlue() > 600
        ? ChartFont.INK
        : Color.WHITE;
  }

  static Stroke stroke(Pen pen) {
    return switch (pen.dash()) {
      case SOLID, NONE -> new BasicStroke(1.75f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND);
      case FAINT -> new BasicStroke(1, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND);
      case DASHED -> dashes(6, 4);
      case DOTTED -> dashes(1.5f, 3);
    };
  }

  static Shape shape(Pen pen) {
    return switch (pen.marker()) {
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

  /** The head of an interval that goes on past the axis: to the left for -1, to the right for 1. */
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
