package cbench.reports;

import cbench.results.Failure;
import cbench.results.Measurement;
import cbench.results.Measurement.Caution;
import cbench.results.Measurement.Counts;
import cbench.results.Results;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Numbers;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.Predicate;

/** Everything that weakens a run's findings, gravest first. Each fires only on evidence. */
final class Caveats {
  private static final String GATLING =
      "Gatling drove the load. It times in whole milliseconds, so a latency may be 1 ms off.";
  static final String LOWER_BOUND =
      "A latency marked ≥ counts timed-out and unsent requests at the time that they had waited.";

  static final String REDIRECTS =
      "A redirect is not followed, so the figures are those of redirecting.";

  private Caveats() {}

  static List<String> of(Grid grid) {
    Results results = grid.results();
    var notes = new ArrayList<String>();
    if (!results.complete()) {
      notes.add(
          "This run is incomplete: it stopped before its last trial. Finish it with run --resume.");
    }
    if (!results.failures().isEmpty()) {
      notes.add(
          Numbers.count(results.failures().size(), "trial")
              + " failed: "
              + Words.list(results.failures().stream().map(Failure::contender).distinct().toList())
              + ".");
    }
    notes.addAll(discarded(grid));
    if (!grid.cells().isEmpty()
        && grid.cells().stream().allMatch(cell -> cell.rounds().size() == 1)) {
      notes.add("One round gives figures, but no intervals, rankings or verdicts.");
    }
    notes.addAll(ofFigures(grid));
    notes.addAll(results.environment().notes());
    return notes;
  }

  /** Those that concern valid measurements, and not the run or the machine. */
  static List<String> ofFigures(Grid grid) {
    var notes = new ArrayList<String>();
    for (Caution.Kind kind : Caution.Kind.values()) {
      notes.addAll(cautions(grid, kind));
    }
    List<Cell> open =
        grid.cells().stream().filter(cell -> cell.openRounds(Metric.CAPACITY) > 0).toList();
    if (!open.isEmpty()) {
      notes.add(
          "The harness gave out before "
              + Cell.names(open)
              + " did, so a capacity marked ≥ is only a lower bound.");
    }
    List<Cell> unanswered = where(grid, counts -> counts.unanswered() > 0);
    if (!unanswered.isEmpty()) {
      notes.add(
          "Requests timed out or were never sent for " + places(unanswered) + ". " + LOWER_BOUND);
    }
    List<Cell> failing = where(grid, counts -> counts.failed() > 0);
    if (!failing.isEmpty()) {
      notes.add(
          "Requests failed for " + places(failing) + ". Latency and throughput leave them out.");
    }
    List<Cell> redirecting =
        grid.cells().stream().filter(cell -> Soundness.mostlyRedirects(cell.rounds())).toList();
    if (!redirecting.isEmpty()) {
      notes.add(
          "Requests were answered with redirects by " + places(redirecting) + ". " + REDIRECTS);
    }
    if (grid.results().design().driver().equals("gatling")) {
      notes.add(GATLING);
    }
    return notes;
  }

  private static List<String> discarded(Grid grid) {
    List<Measurement> invalid = Mishaps.discarded(grid.results());
    if (invalid.isEmpty()) {
      return List.of();
    }
    List<String> lost = Mishaps.lost(grid);
    String first =
        invalid.getFirst().problems().stream()
            .findFirst()
            .map(problem -> (invalid.size() == 1 ? "" : "the first: ") + problem)
            .orElse("");
    return List.of(
        Numbers.count(invalid.size(), "invalid measurement")
            + (invalid.size() == 1 ? " was" : " were")
            + " discarded"
            + (lost.isEmpty() ? " and taken again" : "")
            + Words.aside(first)
            + "."
            + (lost.isEmpty() ? "" : " No valid one replaces " + Words.list(lost) + "."));
  }

  private static List<String> cautions(Grid grid, Caution.Kind kind) {
    var cells = new LinkedHashSet<Cell>();
    var messages = new ArrayList<String>();
    for (Cell cell : grid.cells()) {
      cell.rounds().stream()
          .flatMap(m -> m.cautions().stream())
          .filter(caution -> caution.kind() == kind)
          .forEach(
              caution -> {
                cells.add(cell);
                messages.add(caution.message());
              });
    }
    if (cells.isEmpty()) {
      return List.of();
    }
    String what =
        switch (kind) {
          case HARNESS_BOUND ->
              "The harness was at its own limit, so the server may be faster than shown,";
          case COLD -> "The server had not warmed up, so it may be faster than shown,";
          case COLLECTING -> "Garbage collection was heavy";
          case COMPILING -> "The server was still compiling";
          case DRIFTING -> "The figures were still drifting";
          case CONTENDED -> "The machine was busy, so the server may be faster than shown,";
          case FOREIGN_LOAD -> "Other processes used the server's cores";
          case UNWATCHED -> "The server was not pinned, and has no CPU or memory figures,";
        };
    return List.of(
        what
            + " in "
            + Numbers.count(messages.size(), "measurement")
            + " of "
            + places(List.copyOf(cells))
            + Words.aside((messages.size() == 1 ? "" : "the first: ") + messages.getFirst())
            + ".");
  }

  /** A few cells, or those of one point, by contender and load; more by contender alone. */
  private static String places(List<Cell> cells) {
    if (cells.stream().map(Cell::point).distinct().count() == 1) {
      return Cell.names(cells) + " " + cells.getFirst().point().phrase();
    }
    return Words.list(
        cells.stream().map(cells.size() <= 3 ? Cell::place : Cell::contender).distinct().toList());
  }

  private static List<Cell> where(Grid grid, Predicate<Counts> test) {
    return grid.cells().stream().filter(cell -> test.test(cell.pooled(null).counts())).toList();
  }
}
