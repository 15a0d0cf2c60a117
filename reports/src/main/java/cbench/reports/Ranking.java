package cbench.reports;

import static java.util.Objects.requireNonNull;

import cbench.reports.stats.Contrast;
import cbench.reports.stats.Contrast.Outcome;
import cbench.reports.stats.Contrast.Pairing;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Metric.Better;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The contenders at one point in the order of one metric, each set against the leader.
 *
 * @param conditions the point in words
 * @param cells those that have the figure and a place, best first
 * @param unplaced those whose figure a {@link Flaw} flatters, in the same order
 */
record Ranking(
    Point point,
    String conditions,
    Metric metric,
    @Nullable String request,
    List<Cell> cells,
    List<Cell> unplaced) {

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
    Predicate<Cell> placed = cell -> cell.flaw().filter(flaw -> flaw.barsPlace(metric)).isEmpty();
    return new Ranking(
        point,
        grid.conditions(point),
        metric,
        request,
        cells.stream().filter(placed).toList(),
        cells.stream().filter(placed.negate()).toList());
  }

  /** The same among some of its cells, best first. */
  Ranking among(List<Cell> some) {
    return new Ranking(point, conditions, metric, request, some, unplaced);
  }

  /** The placed ones, then the others. */
  List<Cell> all() {
    return Stream.concat(cells.stream(), unplaced.stream()).toList();
  }

  Cell leader() {
    return cells.getFirst();
  }

  List<Cell> others() {
    return cells.subList(1, cells.size());
  }

  /**
   * Whether none has a place, or even the best met the target at no rate or did not always recover.
   */
  boolean hollow() {
    if (cells.isEmpty()) {
      return true;
    }
    return metric == Metric.CAPACITY
        ? leader().hasNoCapacity()
        : metric == Metric.RECOVERY && leader().openRounds(metric) > 0;
  }

  /** Whether there are rounds enough for any verdict. */
  boolean judged() {
    return !cells.isEmpty()
        && leader().rounds().size() > 1
        && all().stream().skip(1).anyMatch(cell -> cell.rounds().size() > 1);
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
