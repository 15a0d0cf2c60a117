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

/** A chart, drawn. */
public final class Picture {
  /** The colour of a shaded range, for its entry in a legend. */
  public static final Pen ZONE = Pen.fill(RowPanels.ZONE);

  private static final int PIXELS_PER_UNIT = 2;

  private final Sheet sheet;

  public Picture(Chart chart) {
    sheet = new Sheet(chart);
  }

  public String svg() {
    try {
      return Svg.of(sheet);
    } catch (IOException | ParserConfigurationException e) {
      throw new IllegalStateException(e);
    }
  }

  public byte[] png() {
    var image =
        new BufferedImage(
            Sheet.WIDTH * PIXELS_PER_UNIT,
            sheet.height() * PIXELS_PER_UNIT,
            BufferedImage.TYPE_3BYTE_BGR);
    Graphics2D graphics = ChartFont.graphics(image);
    graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    graphics.scale(PIXELS_PER_UNIT, PIXELS_PER_UNIT);
    sheet.draw(graphics);
    var bytes = new ByteArrayOutputStream();
    try (var out = new MemoryCacheImageOutputStream(bytes)) {
      ImageIO.write(image, "png", out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }
}
