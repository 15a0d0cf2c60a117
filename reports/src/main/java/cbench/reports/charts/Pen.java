package cbench.reports.charts;

import java.util.List;

/**
 * How one thing is drawn.
 *
 * @param colour as {@code #rrggbb}
 */
public record Pen(String colour, Marker marker, Dash dash) {
  /** Okabe and Ito's set, with wine in place of the yellow that vanishes on white. */
  private static final List<String> COLOURS =
      List.of(
          "#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#333333", "#882255");

  private static final int SHAPES = 5;

  public static final String GREY = "#7a8591";

  /** The shape at each point. */
  public enum Marker {
    CIRCLE,
    SQUARE,
    UP,
    DIAMOND,
    DOWN,
    BAR,
    BLOCK,
    /** A block through which what lies beneath it shows. */
    SHADE,
    CROSS,
    DOT,
    NONE
  }

  /** The line between points. */
  public enum Dash {
    SOLID,
    DASHED,
    DOTTED,
    FAINT,
    NONE
  }

  /** Colours repeat after eight, with another shape and line each time. */
  public static Pen nth(int index) {
    return new Pen(
        COLOURS.get(index % COLOURS.size()),
        Marker.values()[index % SHAPES],
        Dash.values()[index / COLOURS.size() % 3]);
  }

  /** Without a colour of its own, so the line changes as soon as the shapes repeat. */
  public static Pen nthGrey(int index) {
    return nth(index).in(GREY).with(Dash.values()[index / SHAPES % 3]);
  }

  /** For an area. */
  public static Pen fill(String colour) {
    return new Pen(colour, Marker.BLOCK, Dash.NONE);
  }

  /** For an area that may overlap another. */
  public static Pen shade(String colour) {
    return new Pen(colour, Marker.SHADE, Dash.NONE);
  }

  public Pen in(String colour) {
    return new Pen(colour, marker, dash);
  }

  public Pen with(Marker marker) {
    return new Pen(colour, marker, dash);
  }

  public Pen with(Dash dash) {
    return new Pen(colour, marker, dash);
  }
}
