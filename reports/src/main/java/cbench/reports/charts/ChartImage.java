package cbench.reports.charts;

import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import javax.xml.parsers.ParserConfigurationException;

/** Draws a chart as SVG or as PNG. The chart must have at least one panel. */
public final class ChartImage {

  private static final int PIXELS_PER_UNIT = 2;

  private final ChartLayout layout;

  public ChartImage(Chart chart) {
    layout = new ChartLayout(chart);
  }

  public String svg() {
    try {
      return Svg.of(layout);
    } catch (IOException | ParserConfigurationException e) {
      throw new IllegalStateException(e);
    }
  }

  public byte[] png() {
    int width = ChartLayout.WIDTH * PIXELS_PER_UNIT;
    int height = layout.height() * PIXELS_PER_UNIT;
    var image = new BufferedImage(width, height, BufferedImage.TYPE_3BYTE_BGR);
    Graphics2D graphics = ChartFont.graphics(image);
    graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    graphics.scale(PIXELS_PER_UNIT, PIXELS_PER_UNIT);
    layout.draw(graphics);
    var bytes = new ByteArrayOutputStream();
    try (var out = new MemoryCacheImageOutputStream(bytes)) {
      ImageIO.write(image, "png", out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }
}
