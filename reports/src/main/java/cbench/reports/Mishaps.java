package cbench.reports;

import cbench.reports.page.Block;
import cbench.reports.page.Block.Fold;
import cbench.reports.page.Block.Heading;
import cbench.reports.page.Block.Paragraph;
import cbench.reports.page.Entry;
import cbench.reports.page.TableBuilder;
import cbench.results.Failure;
import cbench.results.Measurement;
import cbench.results.Results;
import cbench.results.metrics.Numbers;
import java.util.ArrayList;
import java.util.List;

/** The trials that failed and the measurements that were discarded. */
final class Mishaps {
  private static final Heading FAILED = new Heading(2, "Failed trials");

  private Mishaps() {}

  static List<Measurement> discarded(Results results) {
    return results.measurements().stream().filter(m -> !m.valid()).toList();
  }

  /** "reactor at rest in round 2", for each discarded measurement that no valid one replaces. */
  static List<String> lost(Grid grid) {
    return discarded(grid.results()).stream()
        .filter(
            m ->
                grid.find(Point.of(m), m.contender()).stream()
                    .flatMap(cell -> cell.rounds().stream())
                    .noneMatch(valid -> valid.round() == m.round()))
        .map(m -> m.contender() + " " + Point.of(m).phrase() + " in round " + m.round())
        .distinct()
        .toList();
  }

  /** All of both, for the page. */
  static List<Block> page(Results results) {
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
  static List<Block> firstFailures(Results results, int most) {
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
                  + Words.aside(Words.settings(failure.variables()))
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
        .text("Contender", m -> Entry.of(m.contender()))
        .text("Load", m -> Entry.of(Point.of(m).label()))
        .number("Round", m -> Entry.of(Numbers.plain(m.round())))
        .number("Attempt", m -> Entry.of(Numbers.plain(m.attempt())))
        .text("Why", m -> Entry.of(String.join("; ", m.problems())))
        .build();
  }
}
