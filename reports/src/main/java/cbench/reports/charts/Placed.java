package cbench.reports.charts;

import java.awt.geom.Rectangle2D;

/** A panel ready to draw, and where its data go, measured from the top of the first panel. */
record Placed(String title, Plot plot, Rectangle2D area, double titleWidth) {
  /** The room above a panel's data for its title. */
  static final int ABOVE = 28;

  /** The room below for its axis. */
  static final int BELOW = 46;
}
