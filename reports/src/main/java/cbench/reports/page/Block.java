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

  record Table(List<Column> columns, List<List<Entry>> rows) implements Block {}

  record Column(String title, boolean numeric) {}
}
