package cbench.reports.charts;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;

/** How a line, a dot or a bar is drawn. The colour is written as {@code #rrggbb}. */
@RecordBuilder
public record Pen(String colour, Marker marker, Dash dash) implements PenBuilder.With {
  /** This is Okabe and Ito's palette, with dark red for its yellow, which vanishes on white. */
  private static final List<String> COLOURS =
      List.of(
          "#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#333333", "#882255");

  /** Only the first markers are given to contenders. */
  private static final int SHAPES = 5;

  public static final String GREY = "#7a8591";
  public static final String BLACK = "#1c2530";

  /** The shape at each point. */
  public enum Marker {
    CIRCLE,
    SQUARE,
    UP,
    DIAMOND,
    DOWN,
    BAR,
    BLOCK,
    /** A translucent block. */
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

  /** Styles the nth contender. Colours repeat after eight, with other markers and dashes. */
  public static Pen nth(int index) {
    return new Pen(
        COLOURS.get(index % COLOURS.size()),
        Marker.values()[index % SHAPES],
        Dash.values()[index / COLOURS.size() % 3]);
  }

  /** Styles one of several grey lines. The dash changes as soon as the markers repeat. */
  public static Pen nthGrey(int index) {
    return new Pen(GREY, Marker.values()[index % SHAPES], Dash.values()[index / SHAPES % 3]);
  }

  public static Pen line(String colour, Dash dash) {
    return new Pen(colour, Marker.NONE, dash);
  }

  public static Pen fill(String colour) {
    return new Pen(colour, Marker.BLOCK, Dash.NONE);
  }

  /** Fills translucently, for an area that may overlap another. */
  public static Pen shade(String colour) {
    return new Pen(colour, Marker.SHADE, Dash.NONE);
  }
}
