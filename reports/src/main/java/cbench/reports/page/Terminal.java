package cbench.reports.page;

import static java.util.stream.Collectors.joining;

import cbench.reports.page.Block.Bullets;
import cbench.reports.page.Block.Code;
import cbench.reports.page.Block.Heading;
import cbench.reports.page.Block.Paragraph;
import cbench.reports.page.Block.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Renders plain text of at most 100 columns. Only commands and logs may be wider. */
public final class Terminal {
  private static final int WIDTH = 100;
  private static final String INDENT = "  ";

  private Terminal() {}

  public static String render(List<Block> blocks) {
    var lines = new ArrayList<String>();
    Block previous = null;
    for (Block block : blocks) {
      if (previous != null
          && (block instanceof Heading
              || !(previous instanceof Heading || block instanceof Code))) {
        lines.add("");
      }
      lines.addAll(lines(block));
      previous = block;
    }
    return lines.stream().map(line -> line.stripTrailing() + "\n").collect(joining());
  }

  private static List<String> lines(Block block) {
    return switch (block) {
      case Heading heading -> hang("", heading.text());
      case Paragraph(String text) -> hang(INDENT, text);
      case Bullets(List<String> items) ->
          items.stream().flatMap(item -> hang(INDENT + "- ", item).stream()).toList();
      case Code(String text) ->
          Printable.lines(text).stream().map(line -> "    | " + line).toList();
      case Table table -> table(table);
      case Block.Callout _, Block.Fold _, Block.Figure _ ->
          throw new IllegalArgumentException(
              "a terminal can't show " + block.getClass().getSimpleName());
    };
  }

  private static List<String> hang(String lead, String text) {
    var lines = new ArrayList<String>();
    for (String line : wrap(text, WIDTH - lead.length())) {
      lines.add((lines.isEmpty() ? lead : " ".repeat(lead.length())) + line);
    }
    return lines;
  }

  private static List<String> table(Table table) {
    var rows = new ArrayList<List<String>>();
    rows.add(table.columns().stream().map(Block.Column::title).toList());
    table.rows().forEach(row -> rows.add(row.stream().map(TableEntry::flat).toList()));
    int[] widths = widths(table, rows);
    var lines = new ArrayList<String>();
    for (List<String> row : rows) {
      List<List<String>> cells =
          IntStream.range(0, widths.length).mapToObj(c -> wrap(row.get(c), widths[c])).toList();
      int height = cells.stream().mapToInt(List::size).max().orElse(0);
      for (int y = 0; y < height; y++) {
        var line = new StringBuilder();
        for (int c = 0; c < widths.length; c++) {
          String text = y < cells.get(c).size() ? cells.get(c).get(y) : "";
          String gap = " ".repeat(widths[c] - text.length());
          line.append(INDENT).append(table.columns().get(c).numeric() ? gap + text : text + gap);
        }
        lines.add(line.toString());
      }
    }
    return lines;
  }

  /** Narrows the widest columns of text until the table fits, breaking words only if it must. */
  private static int[] widths(Table table, List<List<String>> rows) {
    int[] widths =
        IntStream.range(0, table.columns().size())
            .map(
                c ->
                    Math.min(
                        WIDTH, rows.stream().mapToInt(row -> row.get(c).length()).max().orElse(0)))
            .toArray();
    int[] longestWord =
        IntStream.range(0, widths.length)
            .map(
                c ->
                    rows.stream()
                        .flatMap(row -> Stream.of(row.get(c).split(" ")))
                        .mapToInt(String::length)
                        .max()
                        .orElse(0))
            .toArray();
    for (int over = IntStream.of(widths).sum() + widths.length * INDENT.length() - WIDTH;
        over > 0;
        over--) {
      IntStream.range(0, widths.length)
          .boxed()
          .filter(c -> !table.columns().get(c).numeric() && widths[c] > 6)
          .max(
              Comparator.<Integer, Boolean>comparing(c -> widths[c] > longestWord[c])
                  .thenComparingInt(c -> widths[c]))
          .ifPresent(c -> widths[c]--);
    }
    return widths;
  }

  private static List<String> wrap(String text, int width) {
    var lines = new ArrayList<String>();
    String line = Printable.line(text).strip();
    int from = 0;
    while (line.length() - from > width) {
      int space = line.substring(from, from + width + 1).lastIndexOf(' ');
      lines.add(line.substring(from, from + (space > 0 ? space : width)));
      from += space > 0 ? space + 1 : width;
    }
    lines.add(line.substring(from));
    return lines;
  }
}
