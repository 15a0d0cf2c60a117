package cbench.reports.charts;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;

/** How a line, a dot or a bar is drawn. The colour is written as {@code #rrggbb}. */
@RecordBuilder
public record Style(String colour, Marker marker, Dash dash) implements StyleBuilder.With {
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
  public static Style nth(int index) {
    return new Style(
        COLOURS.get(index % COLOURS.size()),
        Marker.values()[index % SHAPES],
        Dash.values()[index / COLOURS.size() % 3]);
  }

  /** Styles one of several grey lines. The dash changes as soon as the markers repeat. */
  public static Style nthGrey(int index) {
    return new Style(GREY, Marker.values()[index % SHAPES], Dash.values()[index / SHAPES % 3]);
  }

  public static Style line(String colour, Dash dash) {
    return new Style(colour, Marker.NONE, dash);
  }

  public static Style fill(String colour) {
    return new Style(colour, Marker.BLOCK, Dash.NONE);
  }

  /** Fills translucently, for an area that may overlap another. */
  public static Style shade(String colour) {
    return new Style(colour, Marker.SHADE, Dash.NONE);
  }
}
