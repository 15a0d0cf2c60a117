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

/** Draws SVG that can be embedded in a page beside others: it scales, and has no ids or prolog. */
final class Svg extends SVGGraphics2D {
  private final List<Double> textWidths = new ArrayList<>();

  private Svg(SVGGeneratorContext context) {
    super(context, false);
  }

  static String of(ChartLayout layout) throws IOException, ParserConfigurationException {
    var context =
        SVGGeneratorContext.createDefault(
            DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().newDocument());
    context.setComment(null);
    context.setPrecision(2);
    var graphics = new Svg(context);
    // JFreeChart saves and restores this hint, and Batik starts without it.
    graphics.setRenderingHint(
        RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_DEFAULT);
    layout.draw(graphics);

    Element root = graphics.getRoot();
    for (Element element : descendants(root, "*")) {
      element.removeAttribute("font-family");
      element.removeAttribute("id");
    }
    // With each text's width stated, a viewer that lacks our fonts fits its own into the space.
    for (Element text : descendants(root, "text")) {
      text.setAttribute("textLength", context.doubleString(graphics.textWidths.removeFirst()));
      text.setAttribute("lengthAdjust", "spacingAndGlyphs");
    }
    root.setAttribute("font-family", ChartFont.FAMILIES);
    root.setAttribute("text-rendering", "geometricPrecision");
    root.setAttribute("width", Integer.toString(ChartLayout.WIDTH));
    root.setAttribute("height", Integer.toString(layout.height()));
    root.setAttribute("viewBox", "0 0 " + ChartLayout.WIDTH + " " + layout.height());
    var svg = new StringWriter();
    graphics.stream(root, svg, false, false);
    return svg.toString().substring(svg.toString().indexOf("<svg"));
  }

  private static List<Element> descendants(Element root, String tag) {
    NodeList nodes = root.getElementsByTagName(tag);
    return IntStream.range(0, nodes.getLength()).mapToObj(i -> (Element) nodes.item(i)).toList();
  }

  @Override
  public void drawString(String text, float x, float y) {
    textWidths.add(getFontMetrics().getStringBounds(text, ChartFont.scratch()).getWidth());
    super.drawString(text, x, y);
  }

  @Override
  public FontMetrics getFontMetrics(Font font) {
    return ChartFont.scratch().getFontMetrics(font);
  }

  /** Does nothing: every axis spans its data, and a clip path would need an id. */
  @Override
  public void clip(Shape shape) {}
}
