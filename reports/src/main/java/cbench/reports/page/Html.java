package cbench.reports.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import cbench.reports.page.Block.Bullets;
import cbench.reports.page.Block.Callout;
import cbench.reports.page.Block.Code;
import cbench.reports.page.Block.Column;
import cbench.reports.page.Block.Figure;
import cbench.reports.page.Block.Fold;
import cbench.reports.page.Block.Heading;
import cbench.reports.page.Block.Paragraph;
import cbench.reports.page.Block.Table;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;

/** Renders one page that needs no script and loads nothing. */
public final class Html {
  private Html() {}

  public static String render(String title, List<Block> blocks) {
    return """
        <!DOCTYPE html>
        <html lang="en">
        <head>
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
        <link rel="icon" href="data:,">
        %s
        <style>
        %s</style>
        </head>
        <body>
        <main>
        %s</main>
        </body>
        </html>
        """
        .formatted(tag("title", title), css(), html(blocks));
  }

  private static String html(List<Block> blocks) {
    return blocks.stream().map(block -> html(block) + "\n").collect(joining());
  }

  private static String html(Block block) {
    return switch (block) {
      case Heading(int level, String text) -> tag("h" + level, text);
      case Paragraph(String text) -> tag("p", text);
      case Bullets(List<String> items) -> list(items);
      case Code(String text) ->
          Printable.lines(text).stream()
              .map(Html::escape)
              .collect(joining("\n", "<pre>", "</pre>"));
      case Table table -> table(table);
      case Callout(String title, boolean warning, List<String> items) ->
          "<section class=\"callout%s\">%s%s</section>"
              .formatted(warning ? " warning" : "", tag("h2", title), list(items));
      case Fold(String title, List<Block> blocks) ->
          "<details>" + tag("summary", title) + html(blocks) + "</details>";
      case Figure figure -> figure(figure);
    };
  }

  private static String list(List<String> items) {
    return items.stream().map(item -> tag("li", item)).collect(joining("\n", "<ul>", "</ul>"));
  }

  private static String figure(Figure figure) {
    String links =
        "<a href=\"%1$s.svg\">SVG</a> <a href=\"%1$s.png\">PNG</a>".formatted(figure.file());
    return "<figure><div role=\"img\" aria-label=\"%s\">%s</div><figcaption>%s %s</figcaption></figure>"
        .formatted(escape(figure.title()), figure.svg(), escape(figure.caption()), links);
  }

  private static String table(Table table) {
    var html = new StringBuilder("<div class=\"scroll\"><table>\n<thead><tr>");
    for (Column column : table.columns()) {
      html.append(column.numeric() ? "<th class=\"number\">" : "<th>")
          .append(escape(column.title()))
          .append("</th>");
    }
    html.append("</tr></thead>\n<tbody>\n");
    for (List<TableEntry> row : table.rows()) {
      html.append("<tr>");
      for (int c = 0; c < row.size(); c++) {
        html.append(table.columns().get(c).numeric() ? "<td class=\"number\">" : "<td>")
            .append(entry(row.get(c)))
            .append("</td>");
      }
      html.append("</tr>\n");
    }
    return html.append("</tbody></table></div>").toString();
  }

  private static String entry(TableEntry entry) {
    String html = escape(entry.text());
    String url = entry.url();
    if (url != null) {
      html = "<a href=\"" + url + "\">" + html + "</a>";
    }
    if (entry.tone() != TableEntry.Tone.PLAIN) {
      html = "<b class=\"" + entry.tone().name().toLowerCase(Locale.ROOT) + "\">" + html + "</b>";
    }
    if (entry.colour() != null) {
      String swatch = "<i style=\"background:" + escape(entry.colour()) + "\"></i>";
      html = "<span class=\"name\">" + swatch + html + "</span>";
    }
    return entry.detail().isEmpty() ? html : html + " " + tag("small", entry.detail());
  }

  static String tag(String name, String text) {
    return "<" + name + ">" + escape(text) + "</" + name + ">";
  }

  private static String escape(String text) {
    return Printable.line(text)
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }

  private static String css() {
    try (InputStream in = requireNonNull(Html.class.getResourceAsStream("report.css"))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
