package cbench.reports.page;

import static java.util.stream.Collectors.joining;

import cbench.reports.page.Block.Bullets;
import cbench.reports.page.Block.Callout;
import cbench.reports.page.Block.Code;
import cbench.reports.page.Block.Figure;
import cbench.reports.page.Block.Fold;
import cbench.reports.page.Block.Heading;
import cbench.reports.page.Block.Paragraph;
import cbench.reports.page.Block.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Renders CommonMark with GitHub's tables. */
public final class Markdown {
  /** Matches inline markup, the start of an automatic link, and the start of a list or a rule. */
  private static final Pattern MARKUP =
      Pattern.compile(
          "[\\\\`*_\\[\\]<>|&#~$@]|:(?=//)|(?<=www)\\.|^[-+=]|(?<=^\\d{1,9})[.)](?= |$)");

  private Markdown() {}

  public static String render(List<Block> blocks) {
    return blocks.stream().map(Markdown::markdown).collect(joining("\n\n", "", "\n"));
  }

  private static String markdown(Block block) {
    return switch (block) {
      case Heading(int level, String text) -> "#".repeat(level) + " " + escape(text);
      case Paragraph(String text) -> escape(text);
      case Bullets(List<String> items) -> list(items);
      case Code(String text) -> code(text);
      case Table table -> table(table);
      case Callout callout -> "## " + escape(callout.title()) + "\n\n" + list(callout.items());
      case Fold(String title, List<Block> blocks) ->
          "<details>%s\n\n%s\n</details>".formatted(Html.tag("summary", title), render(blocks));
      case Figure(String title, String caption, String file, _) ->
          "![%s](%s.svg)\n\n%s".formatted(escape(title), file, escape(caption));
    };
  }

  private static String list(List<String> items) {
    return items.stream().map(item -> "- " + escape(item)).collect(joining("\n"));
  }

  private static String code(String text) {
    int longest =
        Pattern.compile("`+")
            .matcher(text)
            .results()
            .mapToInt(run -> run.group().length())
            .max()
            .orElse(0);
    String fence = "`".repeat(Math.max(3, longest + 1));
    return fence + "\n" + String.join("\n", Printable.lines(text)) + "\n" + fence;
  }

  private static String table(Table table) {
    var lines = new ArrayList<String>();
    lines.add(row(table.columns().stream().map(column -> escape(column.title()))));
    lines.add(row(table.columns().stream().map(column -> column.numeric() ? "--:" : "---")));
    table.rows().forEach(row -> lines.add(row(row.stream().map(Markdown::entry))));
    return String.join("\n", lines);
  }

  private static String row(Stream<String> entries) {
    return entries.collect(joining(" | ", "| ", " |"));
  }

  private static String entry(TableEntry entry) {
    String text = escape(entry.text());
    text = entry.url() == null ? text : "[" + text + "](" + entry.url() + ")";
    text = entry.tone() == TableEntry.Tone.PLAIN ? text : "**" + text + "**";
    return entry.detail().isEmpty() ? text : text + "<br>" + escape(entry.detail());
  }

  private static String escape(String text) {
    return MARKUP.matcher(Printable.line(text).strip()).replaceAll("\\\\$0");
  }
}
