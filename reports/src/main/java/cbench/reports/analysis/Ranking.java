package cbench.reports.analysis;

import static java.util.Objects.requireNonNull;

import cbench.reports.stats.Contrast;
import cbench.reports.stats.Contrast.Direction;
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
public record Ranking(
    LoadPoint point,
    String conditions,
    Metric metric,
    @Nullable String request,
    List<Cell> cells,
    List<Cell> unplaced) {

  public static Optional<Ranking> at(MeasuredRun run, LoadPoint point) {
    return of(run, point, metric(run, point), null);
  }

  /** The metric that tells contenders apart at such a point. */
  public static Metric metric(MeasuredRun run, LoadPoint point) {
    if (point.atRest()) {
      return Metric.OVERHEAD;
    }
    if (point.atCapacity()) {
      return Metric.CAPACITY;
    }
    return run.hasBurstOrStall(point)
        ? Metric.RECOVERY
        : run.saturated(point) ? Metric.THROUGHPUT : Metric.P50;
  }

  /** Empty unless two or more can be compared on it, and the best has something to show. */
  public static Optional<Ranking> of(
      MeasuredRun run, LoadPoint point, Metric metric, @Nullable String request) {
    boolean unequalLoads = point.atCapacity() && metric != Metric.CAPACITY;
    return Optional.of(sorted(run, point, metric, request))
        .filter(ranking -> !unequalLoads && ranking.cells.size() > 1 && !ranking.hasNoWinner());
  }

  /** However few have the figure. */
  public static Ranking sorted(
      MeasuredRun run, LoadPoint point, Metric metric, @Nullable String request) {
    double sign = metric.better() == Better.HIGHER ? -1 : 1;
    List<Cell> cells =
        run.at(point).stream()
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
        run.conditions(point),
        metric,
        request,
        cells.stream().filter(placed).toList(),
        cells.stream().filter(placed.negate()).toList());
  }

  /** The same among some of its cells, best first. */
  public Ranking among(List<Cell> some) {
    return new Ranking(point, conditions, metric, request, some, unplaced);
  }

  /** The placed ones, then the others. */
  public List<Cell> all() {
    return Stream.concat(cells.stream(), unplaced.stream()).toList();
  }

  public Cell leader() {
    return cells.getFirst();
  }

  public List<Cell> others() {
    return cells.subList(1, cells.size());
  }

  /**
   * Whether none has a place, or even the best met the target at no rate or did not always recover.
   */
  public boolean hasNoWinner() {
    if (cells.isEmpty()) {
      return true;
    }
    return metric == Metric.CAPACITY
        ? leader().hasNoCapacity()
        : metric == Metric.RECOVERY && leader().openRounds(metric) > 0;
  }

  /** Whether there are rounds enough for any verdict. */
  public boolean judged() {
    return !cells.isEmpty()
        && leader().rounds().size() > 1
        && all().stream().skip(1).anyMatch(cell -> cell.rounds().size() > 1);
  }

  /** Whether the leader is clear of every other. */
  public boolean won() {
    return with(behind()).size() == others().size();
  }

  public Optional<Contrast> contrast(Cell cell, Cell reference) {
    return Contrast.of(
        cell.sample(metric, request),
        reference.sample(metric, request),
        metric.band(),
        Pairing.BY_ROUND);
  }

  public Direction direction(Cell cell) {
    return direction(cell, leader());
  }

  Direction direction(Cell cell, Cell reference) {
    return contrast(cell, reference).map(Contrast::direction).orElse(Direction.UNKNOWN);
  }

  public String subject() {
    return metric.label(request);
  }

  /** The outcome of a contender that is clearly worse than another. */
  public Direction behind() {
    return metric.better() == Better.HIGHER ? Direction.LOWER : Direction.HIGHER;
  }

  /** Those with this outcome against the leader. */
  public List<Cell> with(Direction outcome) {
    return others().stream().filter(cell -> direction(cell) == outcome).toList();
  }
}
