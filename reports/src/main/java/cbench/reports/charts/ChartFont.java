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

/** The bundled font. It has Arial's widths, so an SVG lays out the same wherever it is opened. */
final class ChartFont {
  static final String FAMILIES = "'Liberation Sans', Arial, Helvetica, sans-serif";
  static final Color INK = Color.decode("#1c2530");
  static final Color SOFT = Color.decode("#5a6673");

  static final Color AMBER = Color.decode("#8a5300");

  private static final Font FACE = load();
  static final Font TITLE = FACE.deriveFont(18f);
  static final Font HEADING = FACE.deriveFont(13f);
  static final Font LABEL = FACE.deriveFont(12f);
  static final Font SMALL = FACE.deriveFont(11f);

  private ChartFont() {}

  /** Graphics that measure text as a browser does, in fractions of a pixel. */
  static Graphics2D graphics(BufferedImage image) {
    Graphics2D graphics = image.createGraphics();
    graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    graphics.setRenderingHint(
        RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
    graphics.setRenderingHint(
        RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
    graphics.setFont(LABEL);
    return graphics;
  }

  static Graphics2D scratch() {
    return graphics(new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB));
  }

  static FontMetrics metrics(Font font) {
    return scratch().getFontMetrics(font);
  }

  static int width(Stream<String> texts, Font font) {
    return texts.mapToInt(metrics(font)::stringWidth).max().orElse(0);
  }

  /** Cuts the middle out of a text that is too wide, since swept names differ at their ends. */
  static String fit(String text, Font font, double width) {
    String line = Printable.line(text);
    FontMetrics metrics = metrics(font);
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
    try (InputStream in =
        ChartFont.class.getResourceAsStream(
            "/org/apache/pdfbox/resources/ttf/LiberationSans-Regular.ttf")) {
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
