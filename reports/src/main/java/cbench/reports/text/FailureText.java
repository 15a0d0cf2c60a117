package cbench.reports.text;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.LoadPoint;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.page.Block;
import cbench.reports.page.Document;
import cbench.reports.page.English;
import cbench.reports.page.TableBuilder;
import cbench.reports.page.TableEntry;
import cbench.results.Failure;
import cbench.results.Measurement;
import cbench.results.Results;
import cbench.results.metrics.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Describes the trials that failed and the measurements that were discarded. */
public final class FailureText {
  private static final String FAILED = "Failed trials";

  private FailureText() {}

  static List<Measurement> discarded(Results results) {
    return results.measurements().stream().filter(m -> !m.valid()).toList();
  }

  /** Names each discarded measurement that no valid one replaces: "reactor at rest in round 2". */
  public static List<String> lost(MeasuredRun run) {
    return discarded(run.results()).stream()
        .filter(m -> !replaced(run, m))
        .map(m -> m.contender() + " " + LoadPoint.of(m).phrase() + " in round " + m.round())
        .distinct()
        .toList();
  }

  private static boolean replaced(MeasuredRun run, Measurement m) {
    return run.find(LoadPoint.of(m), m.contender()).stream()
        .flatMap(cell -> cell.rounds().stream())
        .anyMatch(valid -> valid.round() == m.round());
  }

  /** Returns every failed trial and every discarded measurement. */
  public static List<Block> page(Results results) {
    var doc = new Document();
    List<Failure> failures = results.failures();
    if (!failures.isEmpty()) {
      doc.heading(2, FAILED);
      doc.foldIfMany(failures.size(), "failed trial", describe(failures));
    }
    List<Measurement> discarded = discarded(results);
    if (!discarded.isEmpty()) {
      doc.heading(2, "Discarded measurements");
      doc.paragraph(
          "These measurements are left out of every figure, chart and verdict. They remain in results.json and results.csv.");
      doc.foldIfMany(discarded.size(), "measurement", List.of(table(discarded)));
    }
    return doc.blocks();
  }

  /** Returns at most this many failed trials, for an output that has little room. */
  public static List<Block> firstFailures(Results results, int most) {
    var doc = new Document();
    List<Failure> failures = results.failures();
    if (!failures.isEmpty()) {
      doc.heading(2, FAILED);
      doc.addAll(describe(failures.stream().limit(most).toList()));
    }
    if (failures.size() > most) {
      doc.paragraph("The report has " + (failures.size() - most) + " more.");
    }
    return doc.blocks();
  }

  /** Returns a table of why requests failed, unless their statuses alone say that. */
  static List<Block> causes(List<Cell> cells, Function<Cell, TableEntry> name) {
    record Row(Cell cell, String cause, long count) {}
    var rows = new ArrayList<Row>();
    cells.forEach(
        cell ->
            cell.failureCauses().forEach((cause, count) -> rows.add(new Row(cell, cause, count))));
    return rows.stream().allMatch(row -> row.cause.matches("status \\d+"))
        ? List.of()
        : List.of(
            new TableBuilder<>(rows)
                .text("", row -> name.apply(row.cell))
                .label("Why requests failed", Row::cause)
                .number("Requests", row -> TableEntry.of(Numbers.plain((double) row.count)))
                .build());
  }

  private static List<Block> describe(List<Failure> failures) {
    var doc = new Document();
    for (Failure failure : failures) {
      String who = failure.contender() + English.aside(English.settings(failure.variables()));
      String exit = failure.exitCode() == null ? "" : ", exit code " + failure.exitCode();
      doc.paragraph(who + ", round " + failure.round() + exit + ": " + failure.message());
      if (!failure.log().isEmpty()) {
        doc.add(new Block.Code(String.join("\n", failure.log())));
      }
    }
    return doc.blocks();
  }

  private static Block table(List<Measurement> discarded) {
    return new TableBuilder<>(discarded)
        .label("Contender", Measurement::contender)
        .label("Load", m -> LoadPoint.of(m).label())
        .number("Round", m -> TableEntry.of(Numbers.plain(m.round())))
        .number("Attempt", m -> TableEntry.of(Numbers.plain(m.attempt())))
        .label("Why", m -> String.join("; ", m.problems()))
        .build();
  }
}
