package cbench.reports.charts;

import java.awt.Font;
import java.awt.FontMetrics;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.batik.svggen.SVGGeneratorContext;
import org.apache.batik.svggen.SVGGraphics2D;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** Draws SVG that may stand in a page beside others: no ids, no prologue, any size. */
final class Svg extends SVGGraphics2D {
  private final List<Double> textWidths = new ArrayList<>();

  private Svg(SVGGeneratorContext context) {
    super(context, false);
  }

  static String of(Sheet sheet) throws IOException, ParserConfigurationException {
    var context =
        SVGGeneratorContext.createDefault(
            DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().newDocument());
    context.setComment(null);
    context.setPrecision(2);
    var graphics = new Svg(context);
    // JFreeChart saves and restores this hint, and Batik starts without it.
    graphics.setRenderingHint(
        RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_DEFAULT);
    sheet.draw(graphics);

    Element root = graphics.getRoot();
    NodeList elements = root.getElementsByTagName("*");
    for (Element element :
        IntStream.range(0, elements.getLength())
            .mapToObj(i -> (Element) elements.item(i))
            .toList()) {
      element.removeAttribute("font-family");
      element.removeAttribute("id");
    }
    // A viewer with none of these fonts then fits its own into the same space.
    NodeList texts = root.getElementsByTagName("text");
    for (int i = 0; i < texts.getLength(); i++) {
      var text = (Element) texts.item(i);
      text.setAttribute("textLength", context.doubleString(graphics.textWidths.get(i)));
      text.setAttribute("lengthAdjust", "spacingAndGlyphs");
    }
    root.setAttribute("font-family", ChartFont.FAMILIES);
    root.setAttribute("text-rendering", "geometricPrecision");
    root.setAttribute("width", Integer.toString(Sheet.WIDTH));
    root.setAttribute("height", Integer.toString(sheet.height()));
    root.setAttribute("viewBox", "0 0 " + Sheet.WIDTH + " " + sheet.height());
    var svg = new StringWriter();
    graphics.stream(root, svg, false, false);
    return svg.toString().substring(svg.toString().indexOf("<svg"));
  }

  @Override
  public void drawString(String text, float x, float y) {
    textWidths.add(getFontMetrics().getStringBounds(text, ChartFont.scratch()).getWidth());
    super.drawString(text, x, y);
  }

  @Override
  public FontMetrics getFontMetrics(Font font) {
    return ChartFont.metrics(font);
  }

  /** Every axis spans its data, so there is nothing to cut off. */
  @Override
  public void clip(Shape shape) {}
}
