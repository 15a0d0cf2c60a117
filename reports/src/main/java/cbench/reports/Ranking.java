package cbench.reports;

import static java.util.Objects.requireNonNull;

import cbench.reports.Metric.Better;
import cbench.reports.stats.Contrast;
import cbench.reports.stats.Contrast.Outcome;
import cbench.reports.stats.Contrast.Pairing;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The contenders at one point in the order of one metric, each set against the leader.
 *
 * @param conditions the point in words
 * @param cells best first; only those that have the figure
 */
record Ranking(
    Point point, String conditions, Metric metric, @Nullable String request, List<Cell> cells) {

  static Optional<Ranking> at(Grid grid, Point point) {
    return of(grid, point, metric(grid, point), null);
  }

  /** The metric that tells contenders apart at such a point. */
  static Metric metric(Grid grid, Point point) {
    if (point.atRest()) {
      return Metric.OVERHEAD;
    }
    if (point.atCapacity()) {
      return Metric.CAPACITY;
    }
    return grid.disturbed(point)
        ? Metric.RECOVERY
        : grid.saturated(point) ? Metric.THROUGHPUT : Metric.P50;
  }

  /** Empty unless two or more can be compared on it, and the best has something to show. */
  static Optional<Ranking> of(Grid grid, Point point, Metric metric, @Nullable String request) {
    boolean unequalLoads = point.atCapacity() && metric != Metric.CAPACITY;
    return Optional.of(sorted(grid, point, metric, request))
        .filter(ranking -> !unequalLoads && ranking.cells.size() > 1 && !ranking.hollow());
  }

  /** However few have the figure. */
  static Ranking sorted(Grid grid, Point point, Metric metric, @Nullable String request) {
    double sign = metric.better() == Better.HIGHER ? -1 : 1;
    List<Cell> cells =
        grid.at(point).stream()
            .filter(
                cell ->
                    !cell.sample(metric, request).isEmpty() && cell.figure(metric, request) != null)
            .sorted(
                Comparator.<Cell>comparingLong(
                        cell -> metric == Metric.RECOVERY ? cell.openRounds(metric) : 0)
                    .thenComparingDouble(
                        cell -> sign * requireNonNull(cell.figure(metric, request))))
            .toList();
    return new Ranking(point, grid.conditions(point), metric, request, cells);
  }

  /** The same among some of its cells, best first. */
  Ranking among(List<Cell> some) {
    return new Ranking(point, conditions, metric, request, some);
  }

  /** For naming a winner: one that answers before it works would win on work not yet done. */
  Ranking withoutEarlyAnswers() {
    List<Cell> working = cells.stream().filter(cell -> !cell.answersEarly()).toList();
    return working.isEmpty() || !metric.ofAnswers() ? this : among(working);
  }

  Cell leader() {
    return cells.getFirst();
  }

  List<Cell> others() {
    return cells.subList(1, cells.size());
  }

  /** Whether even the best met the target at no rate, or did not always recover. */
  boolean hollow() {
    return metric == Metric.CAPACITY
        ? Capacities.none(leader())
        : metric == Metric.RECOVERY && leader().openRounds(metric) > 0;
  }

  /** Whether there are rounds enough for any verdict. */
  boolean judged() {
    return leader().rounds().size() > 1
        && others().stream().anyMatch(cell -> cell.rounds().size() > 1);
  }

  /** Whether the leader is clear of every other. */
  boolean won() {
    return with(behind()).size() == others().size();
  }

  Optional<Contrast> contrast(Cell cell, Cell reference) {
    return Contrast.of(
        cell.sample(metric, request),
        reference.sample(metric, request),
        metric.band(),
        Pairing.BY_ROUND);
  }

  Outcome outcome(Cell cell) {
    return outcome(cell, leader());
  }

  Outcome outcome(Cell cell, Cell reference) {
    return contrast(cell, reference).map(Contrast::outcome).orElse(Outcome.UNKNOWN);
  }

  String subject() {
    return metric.label(request);
  }

  /** The outcome of a contender that is clearly worse than another. */
  Outcome behind() {
    return metric.better() == Better.HIGHER ? Outcome.LOWER : Outcome.HIGHER;
  }

  /** Those with this outcome against the leader. */
  List<Cell> with(Outcome outcome) {
    return others().stream().filter(cell -> outcome(cell) == outcome).toList();
  }
}
