package cbench.reports.charts;

import static java.util.Objects.requireNonNull;

import cbench.reports.page.Printable;
import java.awt.Color;
import java.awt.Font;
import java.awt.FontFormatException;
import java.awt.FontMetrics;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * The size and colour of one kind of text. All use the bundled font, which has Arial's widths, so
 * an SVG lays out the same wherever it is opened.
 */
record ChartFont(Font font, Color colour) {
  static final String FAMILIES = "'Liberation Sans', Arial, Helvetica, sans-serif";

  private static final Font FACE = load();
  static final ChartFont TITLE = new ChartFont(18, Style.BLACK);
  static final ChartFont SUBTITLE = new ChartFont(13, "#5a6673");
  static final ChartFont WARNING = new ChartFont(12, "#8a5300");
  static final ChartFont HEADING = new ChartFont(13, Style.BLACK);
  static final ChartFont LABEL = new ChartFont(12, Style.BLACK);
  static final ChartFont AXIS = new ChartFont(12, "#5a6673");
  static final ChartFont SMALL = new ChartFont(11, Style.BLACK);

  private ChartFont(float size, String colour) {
    this(FACE.deriveFont(size), Color.decode(colour));
  }

  /** Returns graphics that measure text as a browser does, in fractions of a pixel. */
  static Graphics2D graphics(BufferedImage image) {
    Graphics2D graphics = image.createGraphics();
    graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    graphics.setRenderingHint(
        RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
    graphics.setRenderingHint(
        RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
    graphics.setFont(LABEL.font);
    return graphics;
  }

  /** Returns graphics that serve only to measure text. */
  static Graphics2D scratch() {
    return graphics(new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB));
  }

  int width(String text) {
    return widest(Stream.of(text));
  }

  int widest(Stream<String> texts) {
    return texts.mapToInt(scratch().getFontMetrics(font)::stringWidth).max().orElse(0);
  }

  void draw(Graphics2D graphics, String text, double x, double baseline, double width) {
    graphics.setFont(font);
    graphics.setPaint(colour);
    graphics.drawString(fit(text, width), (float) x, (float) baseline);
  }

  /** Cuts the middle out of a text that is too wide, since swept names differ at their ends. */
  String fit(String text, double width) {
    String line = Printable.line(text);
    FontMetrics metrics = scratch().getFontMetrics(font);
    String fitted = line;
    for (int keep = Math.min(line.length() / 2, (int) width / 4);
        keep > 0 && metrics.stringWidth(fitted) > width;
        keep--) {
      fitted = Printable.line(line.substring(0, keep) + "…" + line.substring(line.length() - keep));
    }
    return fitted;
  }

  private static Font load() {
    System.setProperty("java.awt.headless", "true");
    String file = "/org/apache/pdfbox/resources/ttf/LiberationSans-Regular.ttf";
    try (InputStream in = ChartFont.class.getResourceAsStream(file)) {
      // The JDK loads no font, not even ours, until it has a list of system fonts, and throws
      // where there are none. Handing it an empty list also spares it the search.
      Path noFonts = Files.createTempFile("cbench-fonts", ".properties");
      noFonts.toFile().deleteOnExit();
      Files.writeString(noFonts, "version=1\nsequence.allfonts=default\n");
      System.setProperty("sun.awt.fontconfig", noFonts.toString());
      return Font.createFont(Font.TRUETYPE_FONT, requireNonNull(in, "the bundled font is missing"));
    } catch (IOException | FontFormatException e) {
      throw new IllegalStateException("cannot load the bundled font: " + e, e);
    }
  }
}
