package cbench.reports.text;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.analysis.Soundness;
import cbench.reports.page.English;
import cbench.results.Failure;
import cbench.results.Measurement;
import cbench.results.Measurement.Caution;
import cbench.results.Results;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;

/** Lists what weakens a run's findings, gravest first. A caveat appears only on evidence. */
public final class Caveats {
  private static final String GATLING =
      "Gatling drove the load. It times in whole milliseconds, so a latency may be 1 ms off.";
  private static final String PREDICTED =
      "Every figure here is predicted by a simulation, and nothing was measured. Intervals show only its chance variation. Memory and contention among many real cores are not simulated. Nor are pauses of the machine or of a garbage collector, which add some milliseconds to a real tail.";
  private static final double MOST_OVERHEAD_PCT = 50;
  public static final String LOWER_BOUND =
      "A latency marked ≥ counts timed-out and unsent requests at the time that they had waited.";

  public static final String REDIRECTS =
      "A redirect is not followed, so the figures are those of redirecting.";

  private Caveats() {}

  public static List<String> of(MeasuredRun run) {
    Results results = run.results();
    var notes = new ArrayList<String>();
    if (run.design().predicted()) {
      notes.add(PREDICTED);
      where(
              run,
              cell ->
                  Objects.requireNonNullElse(cell.figure(Metric.OVERHEAD, null), 0.0)
                      > MOST_OVERHEAD_PCT)
          .ifPresent(
              cells ->
                  notes.add(
                      "The model's own overhead decides the figures of "
                          + places(cells)
                          + ". A real server handles such short requests in batches, and may serve three times as many."));
    }
    if (!results.complete()) {
      notes.add(
          "This run is incomplete: it stopped before its last trial. Finish it with run --resume.");
    }
    if (!results.failures().isEmpty()) {
      List<String> names = results.failures().stream().map(Failure::contender).distinct().toList();
      String trials = Numbers.count(results.failures().size(), "trial");
      notes.add(trials + " failed: " + English.list(names) + ".");
    }
    List<Measurement> invalid = FailureText.discarded(results);
    if (!invalid.isEmpty()) {
      notes.add(discarded(invalid, FailureText.lost(run)));
    }
    if (!run.cells().isEmpty()
        && run.cells().stream().allMatch(cell -> cell.rounds().size() == 1)) {
      notes.add("One round gives figures, but no intervals, rankings or verdicts.");
    }
    notes.addAll(ofFigures(run));
    notes.addAll(results.environment().notes());
    return notes;
  }

  /** Returns only the caveats about valid measurements, and none about the run or the machine. */
  public static List<String> ofFigures(MeasuredRun run) {
    var notes = new ArrayList<String>();
    for (Caution.Kind kind : Caution.Kind.values()) {
      where(run, cell -> cell.rounds().stream().anyMatch(m -> m.has(kind)))
          .ifPresent(cells -> notes.add(caution(kind, cells)));
    }
    where(run, cell -> cell.openRounds(Metric.CAPACITY) > 0)
        .map(cells -> "The harness gave out before " + Cell.names(cells) + " did")
        .ifPresent(note -> notes.add(note + ", so a capacity marked ≥ is only a lower bound."));
    where(run, cell -> cell.counts().unanswered() > 0)
        .map(cells -> "Requests timed out or were never sent for " + places(cells))
        .ifPresent(note -> notes.add(note + ". " + LOWER_BOUND));
    where(run, cell -> cell.counts().failed() > 0)
        .map(cells -> "Requests failed for " + places(cells))
        .ifPresent(note -> notes.add(note + ". Latency and throughput leave them out."));
    where(run, cell -> Soundness.mostlyRedirects(cell.rounds()))
        .map(cells -> "Requests were answered with redirects by " + places(cells))
        .ifPresent(note -> notes.add(note + ". " + REDIRECTS));
    if (run.design().driver().equals("gatling")) {
      notes.add(GATLING);
    }
    return notes;
  }

  private static String discarded(List<Measurement> invalid, List<String> lost) {
    List<String> problems = invalid.getFirst().problems();
    String count = Numbers.count(invalid.size(), "invalid measurement");
    String discarded = count + (invalid.size() == 1 ? " was" : " were") + " discarded";
    String why = problems.isEmpty() ? "" : first(invalid.size(), problems.getFirst());
    return lost.isEmpty()
        ? discarded + " and taken again" + why + "."
        : discarded + why + ". No valid one replaces " + English.list(lost) + ".";
  }

  /** Gives a message as an aside, and says so if it is only the first of several. */
  private static String first(int count, String message) {
    return English.aside((count == 1 ? "" : "the first: ") + message);
  }

  private static String caution(Caution.Kind kind, List<Cell> cells) {
    List<Caution> all =
        Cell.roundsOf(cells)
            .flatMap(m -> m.cautions().stream())
            .filter(caution -> caution.kind() == kind)
            .toList();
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
          case DEADLOCK -> "The server deadlocked";
          case UNWATCHED -> "The server was not pinned, and has no CPU or memory figures,";
        };
    String where = Numbers.count(all.size(), "measurement") + " of " + places(cells);
    return what + " in " + where + first(all.size(), all.getFirst().message()) + ".";
  }

  /** Names cells by contender and load, or many cells of several points by contender alone. */
  private static String places(List<Cell> cells) {
    if (cells.stream().map(Cell::point).distinct().count() == 1) {
      return Cell.names(cells) + " " + cells.getFirst().point().phrase();
    }
    return English.list(
        cells.stream()
            .map(cells.size() <= 3 ? Cell::description : Cell::contender)
            .distinct()
            .toList());
  }

  /** Returns the cells that pass the test, or empty if none does. */
  private static Optional<List<Cell>> where(MeasuredRun run, Predicate<Cell> test) {
    return Optional.of(Cell.where(run.cells(), test)).filter(cells -> !cells.isEmpty());
  }
}
