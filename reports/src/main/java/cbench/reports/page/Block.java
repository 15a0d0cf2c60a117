package cbench.reports.page;

import java.util.List;

/** A piece of a document. Every string in it is plain text, never markup. */
public sealed interface Block {

  /** Level 1 is the title. */
  record Heading(int level, String text) implements Block {}

  record Paragraph(String text) implements Block {}

  record Bullets(List<String> items) implements Block {}

  /** A command or a log, shown as it is. */
  record Code(String text) implements Block {}

  record Table(List<Column> columns, List<List<TableEntry>> rows) implements Block {}

  record Column(String title, boolean numeric) {}

  /** A box of lines that holds the findings or, with {@code warning}, what weakens them. */
  record Callout(String title, boolean warning, List<String> items) implements Block {}

  /** Detail that a page shows on request. */
  record Fold(String title, List<Block> blocks) implements Block {}

  /**
   * A chart.
   *
   * @param file its path below the results folder, without {@code .svg} or {@code .png}
   * @param svg the one string that is markup, made by the chart library
   */
  record Figure(String title, String caption, String file, String svg) implements Block {}
}
