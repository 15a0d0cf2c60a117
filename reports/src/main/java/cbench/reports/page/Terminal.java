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

/** Renders plain text of at most 100 columns. Only commands and logs may be wider. */
public final class Terminal {
  private static final int WIDTH = 100;
  private static final int NARROWEST_COLUMN = 6;
  private static final String INDENT = "  ";

  private Terminal() {}

  public static String render(List<Block> blocks) {
    var lines = new ArrayList<String>();
    Block previous = null;
    for (Block block : blocks) {
      boolean attached = previous instanceof Heading || block instanceof Code;
      if (previous != null && (block instanceof Heading || !attached)) {
        lines.add("");
      }
      lines.addAll(lines(block));
      previous = block;
    }
    return lines.stream().map(line -> line.stripTrailing() + "\n").collect(joining());
  }

  private static List<String> lines(Block block) {
    return switch (block) {
      case Heading heading -> indented("", heading.text());
      case Paragraph(String text) -> indented(INDENT, text);
      case Bullets(List<String> items) ->
          items.stream().flatMap(item -> indented(INDENT + "- ", item).stream()).toList();
      case Code(String text) ->
          Printable.lines(text).stream().map(line -> "    | " + line).toList();
      case Table table -> table(table);
      case Block.Callout _, Block.Fold _, Block.Figure _ ->
          throw new IllegalArgumentException("a terminal can't show a " + block.getClass());
    };
  }

  private static List<String> indented(String prefix, String text) {
    var lines = new ArrayList<String>();
    for (String line : wrap(text, WIDTH - prefix.length())) {
      lines.add((lines.isEmpty() ? prefix : " ".repeat(prefix.length())) + line);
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
      List<List<String>> wrapped =
          IntStream.range(0, widths.length).mapToObj(c -> wrap(row.get(c), widths[c])).toList();
      int height = wrapped.stream().mapToInt(List::size).max().orElse(0);
      for (int y = 0; y < height; y++) {
        var line = new StringBuilder();
        for (int c = 0; c < widths.length; c++) {
          String text = y < wrapped.get(c).size() ? wrapped.get(c).get(y) : "";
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
    int[] widths = new int[table.columns().size()];
    int[] longestWord = new int[widths.length];
    for (List<String> row : rows) {
      for (int c = 0; c < widths.length; c++) {
        widths[c] = Math.clamp(row.get(c).length(), widths[c], WIDTH);
        for (String word : row.get(c).split(" ", 0)) {
          longestWord[c] = Math.max(longestWord[c], word.length());
        }
      }
    }
    Comparator<Integer> byRoom = Comparator.comparing(c -> widths[c] > longestWord[c]);
    int excess = IntStream.of(widths).sum() + widths.length * INDENT.length() - WIDTH;
    for (; excess > 0; excess--) {
      IntStream.range(0, widths.length)
          .boxed()
          .filter(c -> !table.columns().get(c).numeric() && widths[c] > NARROWEST_COLUMN)
          .max(byRoom.thenComparingInt(c -> widths[c]))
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
