package cbench.reports.text;

import cbench.reports.analysis.LoadPoint;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.page.Block;
import cbench.reports.page.Block.Fold;
import cbench.reports.page.Block.Heading;
import cbench.reports.page.Block.Paragraph;
import cbench.reports.page.English;
import cbench.reports.page.TableBuilder;
import cbench.reports.page.TableEntry;
import cbench.results.Failure;
import cbench.results.Measurement;
import cbench.results.Results;
import cbench.results.metrics.Numbers;
import java.util.ArrayList;
import java.util.List;

/** The trials that failed and the measurements that were discarded. */
public final class FailureText {
  private static final Heading FAILED = new Heading(2, "Failed trials");

  private FailureText() {}

  static List<Measurement> discarded(Results results) {
    return results.measurements().stream().filter(m -> !m.valid()).toList();
  }

  /** "reactor at rest in round 2", for each discarded measurement that no valid one replaces. */
  public static List<String> lost(MeasuredRun run) {
    return discarded(run.results()).stream()
        .filter(
            m ->
                run.find(LoadPoint.of(m), m.contender()).stream()
                    .flatMap(cell -> cell.rounds().stream())
                    .noneMatch(valid -> valid.round() == m.round()))
        .map(m -> m.contender() + " " + LoadPoint.of(m).phrase() + " in round " + m.round())
        .distinct()
        .toList();
  }

  /** All of both, for the page. */
  public static List<Block> page(Results results) {
    var blocks = new ArrayList<Block>();
    List<Failure> failures = results.failures();
    if (!failures.isEmpty()) {
      blocks.add(FAILED);
      blocks.addAll(Fold.ifMany(failures.size(), "failed trial", accounts(failures)));
    }
    List<Measurement> discarded = discarded(results);
    if (!discarded.isEmpty()) {
      blocks.add(new Heading(2, "Discarded measurements"));
      blocks.add(
          new Paragraph(
              "These enter no figure, chart or verdict. They remain in results.json and results.csv."));
      blocks.addAll(Fold.ifMany(discarded.size(), "measurement", List.of(table(discarded))));
    }
    return blocks;
  }

  /** The first so many failed trials, for where there is little room. */
  public static List<Block> firstFailures(Results results, int most) {
    List<Failure> failures = results.failures();
    if (failures.isEmpty()) {
      return List.of();
    }
    var blocks = new ArrayList<Block>(List.of(FAILED));
    blocks.addAll(accounts(failures.stream().limit(most).toList()));
    if (failures.size() > most) {
      blocks.add(new Paragraph("The report has " + (failures.size() - most) + " more."));
    }
    return blocks;
  }

  /** Each with its exit code and last lines. */
  private static List<Block> accounts(List<Failure> failures) {
    var blocks = new ArrayList<Block>();
    for (Failure failure : failures) {
      blocks.add(
          new Paragraph(
              failure.contender()
                  + English.aside(English.settings(failure.variables()))
                  + ", round "
                  + failure.round()
                  + (failure.exitCode() == null ? "" : ", exit code " + failure.exitCode())
                  + ": "
                  + failure.message()));
      if (!failure.log().isEmpty()) {
        blocks.add(new Block.Code(String.join("\n", failure.log())));
      }
    }
    return blocks;
  }

  private static Block table(List<Measurement> discarded) {
    return new TableBuilder<>(discarded)
        .text("Contender", m -> TableEntry.of(m.contender()))
        .text("Load", m -> TableEntry.of(LoadPoint.of(m).label()))
        .number("Round", m -> TableEntry.of(Numbers.plain(m.round())))
        .number("Attempt", m -> TableEntry.of(Numbers.plain(m.attempt())))
        .text("Why", m -> TableEntry.of(String.join("; ", m.problems())))
        .build();
  }
}
