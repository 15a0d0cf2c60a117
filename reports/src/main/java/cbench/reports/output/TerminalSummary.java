package cbench.reports.output;

import cbench.reports.advice.Decision;
import cbench.reports.analysis.ClaimJudge;
import cbench.reports.analysis.LoadPoint;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.analysis.Verdict;
import cbench.reports.page.Block;
import cbench.reports.page.Block.Bullets;
import cbench.reports.page.Block.Heading;
import cbench.reports.page.Block.Paragraph;
import cbench.reports.page.English;
import cbench.reports.page.TableBuilder;
import cbench.reports.page.TableEntry;
import cbench.reports.page.Terminal;
import cbench.reports.text.CapacityText;
import cbench.reports.text.Caveats;
import cbench.reports.text.CellFormat;
import cbench.reports.text.FailureText;
import cbench.reports.text.Findings;
import cbench.reports.text.PhaseTables;
import cbench.reports.text.ResponseText;
import cbench.reports.text.TableSection;
import cbench.results.Measurement;
import cbench.results.Results;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Numbers;
import java.util.ArrayList;
import java.util.List;

/** Results for the terminal, 100 columns wide. The text ends in a newline and is not ASCII. */
public final class TerminalSummary {
  /** With more load points than this, only those that a finding cites get a table. */
  private static final int MOST_TABLES = 24;

  private static final int MOST_FAILURES = 10;

  private TerminalSummary() {}

  /** A whole run: findings, a table per load point, claims, failures and notes. */
  public static String text(Results results) {
    var run = new MeasuredRun(results);
    var blocks = new ArrayList<Block>();
    blocks.add(new Heading(1, results.design().name()));
    Findings.sentences(run).forEach(sentence -> blocks.add(new Paragraph(sentence)));
    List<TableSection> all = TableSection.of(run);
    List<LoadPoint> cited = Findings.cited(run);
    List<TableSection> shown =
        all.stream()
            .filter(section -> all.size() <= MOST_TABLES || cited.contains(section.point()))
            .toList();
    for (TableSection section : shown) {
      blocks.add(new Heading(2, section.title()));
      blocks.add(table(section));

      blocks.addAll(PhaseTables.of(section, cell -> TableEntry.of(section.name(cell))));
      if (!section.kinds().isEmpty()) {
        blocks.add(
            section.byKind(
                cell -> TableEntry.of(section.name(cell)),
                List.of(Metric.P50, Metric.P90, Metric.P99)));
      }
      if (ResponseText.matter(run, section.cells())) {
        ResponseText.table(section.cells(), cell -> TableEntry.of(section.name(cell)))
            .ifPresent(blocks::add);
      }
    }
    if (shown.size() < all.size()) {
      blocks.add(
          new Paragraph(
              "The report has the tables of all " + Numbers.count(all.size(), "load point") + "."));
    }
    if (run.points().stream().anyMatch(LoadPoint::atCapacity)) {
      blocks.add(
          new Paragraph(
              "Capacity is in req/s."
                  + CapacityText.confirmation(run.cells())
                  + " "
                  + CapacityText.OWN_RATE));
    }
    blocks.addAll(Decision.terminal(run));
    List<Verdict> verdicts = ClaimJudge.of(run);
    if (!verdicts.isEmpty()) {
      blocks.add(new Heading(2, "Claims"));
      blocks.add(
          new Bullets(
              verdicts.stream()
                  .map(v -> v.status() + ": " + English.sentence(v.claim().claim()) + " " + v.why())
                  .toList()));
    }
    blocks.addAll(FailureText.firstFailures(results, MOST_FAILURES));
    addNotes(blocks, Caveats.of(run));
    return Terminal.render(blocks);
  }

  /** One measurement of a server about which nothing else is known. */
  public static String text(Measurement m) {
    return MeasurementText.of(m);
  }

  private static Block table(TableSection section) {
    Metric tail = section.tail();
    var table =
        new TableBuilder<>(section.cells())
            .text("", cell -> CellFormat.name(section.run(), cell, section.name(cell)))
            .number("capacity", cell -> CellFormat.withMargin(cell, Metric.CAPACITY))
            .number("req/s", CellFormat::throughput)
            .text("limit", CellFormat::limit)
            .number("% of it", cell -> CellFormat.figure(cell, Metric.SHARE_OF_LIMIT))
            .number("p50 ms", cell -> CellFormat.figure(cell, Metric.P50))
            .number(TableSection.brief(tail) + " ms", cell -> CellFormat.figure(cell, tail))
            .text("not ok", cell -> CellFormat.notOk(cell.pooled(null).counts()))
            .text("recovery s", cell -> CellFormat.withMargin(cell, Metric.RECOVERY))
            .number("job p50", cell -> CellFormat.figure(cell, Metric.JOB_P50));
    if (section.cells().stream().allMatch(cell -> cell.point().atRest())) {
      table
          .number("overhead %", cell -> CellFormat.figure(cell, Metric.OVERHEAD))
          .number("threads", cell -> CellFormat.figure(cell, Metric.THREADS));
    }
    return table
        .number("idle %", cell -> CellFormat.figure(cell, Metric.IDLE))
        .number("MB", cell -> CellFormat.figure(cell, Metric.MEMORY))
        .build();
  }

  public static void addNotes(List<Block> blocks, List<String> notes) {
    if (!notes.isEmpty()) {
      blocks.add(new Heading(2, "Notes"));
      blocks.add(new Bullets(notes));
    }
  }
}
