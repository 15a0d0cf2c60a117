package cbench.reports.text;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.analysis.Soundness;
import cbench.reports.page.English;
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
public final class Caveats {
  private static final String GATLING =
      "Gatling drove the load. It times in whole milliseconds, so a latency may be 1 ms off.";
  public static final String LOWER_BOUND =
      "A latency marked ≥ counts timed-out and unsent requests at the time that they had waited.";

  public static final String REDIRECTS =
      "A redirect is not followed, so the figures are those of redirecting.";

  private Caveats() {}

  public static List<String> of(MeasuredRun run) {
    Results results = run.results();
    var notes = new ArrayList<String>();
    if (!results.complete()) {
      notes.add(
          "This run is incomplete: it stopped before its last trial. Finish it with run --resume.");
    }
    if (!results.failures().isEmpty()) {
      notes.add(
          Numbers.count(results.failures().size(), "trial")
              + " failed: "
              + English.list(
                  results.failures().stream().map(Failure::contender).distinct().toList())
              + ".");
    }
    notes.addAll(discarded(run));
    if (!run.cells().isEmpty()
        && run.cells().stream().allMatch(cell -> cell.rounds().size() == 1)) {
      notes.add("One round gives figures, but no intervals, rankings or verdicts.");
    }
    notes.addAll(ofFigures(run));
    notes.addAll(results.environment().notes());
    return notes;
  }

  /** Those that concern valid measurements, and not the run or the machine. */
  public static List<String> ofFigures(MeasuredRun run) {
    var notes = new ArrayList<String>();
    for (Caution.Kind kind : Caution.Kind.values()) {
      notes.addAll(cautions(run, kind));
    }
    List<Cell> open =
        run.cells().stream().filter(cell -> cell.openRounds(Metric.CAPACITY) > 0).toList();
    if (!open.isEmpty()) {
      notes.add(
          "The harness gave out before "
              + Cell.names(open)
              + " did, so a capacity marked ≥ is only a lower bound.");
    }
    List<Cell> unanswered = where(run, counts -> counts.unanswered() > 0);
    if (!unanswered.isEmpty()) {
      notes.add(
          "Requests timed out or were never sent for " + places(unanswered) + ". " + LOWER_BOUND);
    }
    List<Cell> failing = where(run, counts -> counts.failed() > 0);
    if (!failing.isEmpty()) {
      notes.add(
          "Requests failed for " + places(failing) + ". Latency and throughput leave them out.");
    }
    List<Cell> redirecting =
        run.cells().stream().filter(cell -> Soundness.mostlyRedirects(cell.rounds())).toList();
    if (!redirecting.isEmpty()) {
      notes.add(
          "Requests were answered with redirects by " + places(redirecting) + ". " + REDIRECTS);
    }
    if (run.results().design().driver().equals("gatling")) {
      notes.add(GATLING);
    }
    return notes;
  }

  private static List<String> discarded(MeasuredRun run) {
    List<Measurement> invalid = FailureText.discarded(run.results());
    if (invalid.isEmpty()) {
      return List.of();
    }
    List<String> lost = FailureText.lost(run);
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
            + English.aside(first)
            + "."
            + (lost.isEmpty() ? "" : " No valid one replaces " + English.list(lost) + "."));
  }

  private static List<String> cautions(MeasuredRun run, Caution.Kind kind) {
    var cells = new LinkedHashSet<Cell>();
    var messages = new ArrayList<String>();
    for (Cell cell : run.cells()) {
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
            + English.aside((messages.size() == 1 ? "" : "the first: ") + messages.getFirst())
            + ".");
  }

  /** A few cells, or those of one point, by contender and load; more by contender alone. */
  private static String places(List<Cell> cells) {
    if (cells.stream().map(Cell::point).distinct().count() == 1) {
      return Cell.names(cells) + " " + cells.getFirst().point().phrase();
    }
    return English.list(
        cells.stream().map(cells.size() <= 3 ? Cell::place : Cell::contender).distinct().toList());
  }

  private static List<Cell> where(MeasuredRun run, Predicate<Counts> test) {
    return run.cells().stream().filter(cell -> test.test(cell.pooled(null).counts())).toList();
  }
}
