package cbench.reports;

import cbench.reports.page.Block;
import cbench.reports.page.Block.Bullets;
import cbench.reports.page.Block.Heading;
import cbench.reports.page.Block.Paragraph;
import cbench.reports.page.Entry;
import cbench.reports.page.TableBuilder;
import cbench.reports.page.Terminal;
import cbench.results.Measurement;
import cbench.results.Results;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Numbers;
import java.util.ArrayList;
import java.util.List;

/** Results for the terminal, 100 columns wide. The text ends in a newline and is not ASCII. */
public final class Summary {
  /** With more load points than this, only those that a finding cites get a table. */
  private static final int MOST_TABLES = 24;

  private static final int MOST_FAILURES = 10;

  private Summary() {}

  /** A whole run: findings, a table per load point, claims, failures and notes. */
  public static String text(Results results) {
    var grid = new Grid(results);
    var blocks = new ArrayList<Block>();
    blocks.add(new Heading(1, results.design().name()));
    Findings.sentences(grid).forEach(sentence -> blocks.add(new Paragraph(sentence)));
    List<Section> all = Section.of(grid);
    List<Point> cited = Findings.cited(grid);
    List<Section> shown =
        all.stream()
            .filter(section -> all.size() <= MOST_TABLES || cited.contains(section.point()))
            .toList();
    for (Section section : shown) {
      blocks.add(new Heading(2, section.title()));
      blocks.add(table(section));

      blocks.addAll(CourseTables.of(section, cell -> Entry.of(section.name(cell))));
      if (!section.kinds().isEmpty()) {
        blocks.add(
            section.byKind(
                cell -> Entry.of(section.name(cell)), List.of(Metric.P50, Metric.P90, Metric.P99)));
      }
      if (ResponseText.matter(grid, section.cells())) {
        ResponseText.table(section.cells(), cell -> Entry.of(section.name(cell)))
            .ifPresent(blocks::add);
      }
    }
    if (shown.size() < all.size()) {
      blocks.add(
          new Paragraph(
              "The report has the tables of all " + Numbers.count(all.size(), "load point") + "."));
    }
    if (grid.points().stream().anyMatch(Point::atCapacity)) {
      blocks.add(
          new Paragraph(
              "Capacity is in req/s."
                  + Capacities.confirmation(grid.cells())
                  + " "
                  + Capacities.OWN_RATE));
    }
    blocks.addAll(Decision.terminal(grid));
    List<Verdict> verdicts = Verdicts.of(grid);
    if (!verdicts.isEmpty()) {
      blocks.add(new Heading(2, "Claims"));
      blocks.add(
          new Bullets(
              verdicts.stream()
                  .map(v -> v.outcome() + ": " + Words.sentence(v.claim().claim()) + " " + v.why())
                  .toList()));
    }
    blocks.addAll(Mishaps.firstFailures(results, MOST_FAILURES));
    addNotes(blocks, Caveats.of(grid));
    return Terminal.render(blocks);
  }

  /** One measurement of a server about which nothing else is known. */
  public static String text(Measurement m) {
    return MeasurementText.of(m);
  }

  private static Block table(Section section) {
    Metric tail = section.tail();
    var table =
        new TableBuilder<>(section.cells())
            .text("", cell -> Entries.name(section.grid(), cell, section.name(cell)))
            .number("capacity", cell -> Entries.withMargin(cell, Metric.CAPACITY))
            .number("req/s", Entries::throughput)
            .text("limit", Entries::limit)
            .number("% of it", cell -> Entries.figure(cell, Metric.SHARE_OF_LIMIT))
            .number("p50 ms", cell -> Entries.figure(cell, Metric.P50))
            .number(Section.brief(tail) + " ms", cell -> Entries.figure(cell, tail))
            .text("not ok", cell -> Entries.notOk(cell.pooled(null).counts()))
            .text("recovery s", cell -> Entries.withMargin(cell, Metric.RECOVERY))
            .number("job p50", cell -> Entries.figure(cell, Metric.JOB_P50));
    if (section.cells().stream().allMatch(cell -> cell.point().atRest())) {
      table
          .number("overhead %", cell -> Entries.figure(cell, Metric.OVERHEAD))
          .number("threads", cell -> Entries.figure(cell, Metric.THREADS));
    }
    return table
        .number("idle %", cell -> Entries.figure(cell, Metric.IDLE))
        .number("MB", cell -> Entries.figure(cell, Metric.MEMORY))
        .build();
  }

  static void addNotes(List<Block> blocks, List<String> notes) {
    if (!notes.isEmpty()) {
      blocks.add(new Heading(2, "Notes"));
      blocks.add(new Bullets(notes));
    }
  }
}
