package cbench.reports.analysis;

import static java.util.Objects.requireNonNull;

import cbench.reports.stats.Contrast;
import cbench.reports.stats.Contrast.Direction;
import cbench.reports.stats.Contrast.Pairing;
import cbench.results.Load;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Metric.Better;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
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

  /** Returns the metric that tells contenders apart at this point. */
  public static Metric metric(MeasuredRun run, LoadPoint point) {
    return switch (point.load()) {
      case Load.CapacitySearch _ -> Metric.CAPACITY;
      case Load _ when point.atRest() -> Metric.OVERHEAD;
      case Load _ when run.hasBurstOrStall(point) -> Metric.RECOVERY;
      default -> run.saturated(point) ? Metric.THROUGHPUT : Metric.P50;
    };
  }

  /** Returns empty unless two or more contenders can be compared and one of them can win. */
  public static Optional<Ranking> of(
      MeasuredRun run, LoadPoint point, Metric metric, @Nullable String request) {
    return Optional.of(sorted(run, point, metric, request))
        .filter(all -> point.compares(metric) && all.cells.size() > 1 && !all.hasNoWinner());
  }

  /** Sorts the contenders that have the figure, however few they are. */
  public static Ranking sorted(
      MeasuredRun run, LoadPoint point, Metric metric, @Nullable String request) {
    double sign = metric.better() == Better.HIGHER ? -1 : 1;
    Comparator<Cell> byRecovery = Comparator.comparingLong(cell -> cell.unrecoveredRounds(metric));
    ToDoubleFunction<Cell> figure = cell -> sign * requireNonNull(cell.figure(metric, request));
    List<Cell> cells =
        run.at(point).stream()
            .filter(cell -> !cell.sample(metric, request).isEmpty())
            .filter(cell -> cell.figure(metric, request) != null)
            .sorted(byRecovery.thenComparingDouble(figure))
            .toList();
    List<Cell> unplaced =
        Cell.where(cells, cell -> cell.flaw().filter(flaw -> flaw.barsPlace(metric)).isPresent());
    List<Cell> placed = Cell.where(cells, cell -> !unplaced.contains(cell));
    return new Ranking(point, run.conditions(point), metric, request, placed, unplaced);
  }

  /** Returns this ranking with only these cells placed, in the order given. */
  public Ranking among(List<Cell> some) {
    return new Ranking(point, conditions, metric, request, some, unplaced);
  }

  /** Returns the placed cells, and then the others. */
  public List<Cell> all() {
    return Stream.concat(cells.stream(), unplaced.stream()).toList();
  }

  public Cell leader() {
    return cells.getFirst();
  }

  public List<Cell> others() {
    return cells.subList(1, cells.size());
  }

  /** Whether none has a place, or even the best has no capacity or did not always recover. */
  public boolean hasNoWinner() {
    return cells.isEmpty()
        || (metric == Metric.CAPACITY && leader().hasNoCapacity())
        || leader().unrecoveredRounds(metric) > 0;
  }

  /** Whether there are rounds enough for any verdict. */
  public boolean judged() {
    return !cells.isEmpty()
        && leader().rounds().size() > 1
        && all().stream().skip(1).anyMatch(cell -> cell.rounds().size() > 1);
  }

  /** Whether the leader is clearly better than every other. */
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

  public Direction direction(Cell cell, Cell reference) {
    return contrast(cell, reference).map(Contrast::direction).orElse(Direction.UNKNOWN);
  }

  /** Names what is ranked, as in "median latency of page requests". */
  public String label() {
    return metric.label(request);
  }

  /** Returns the direction in which a contender lies when it is clearly worse than another. */
  public Direction behind() {
    return metric.better() == Better.HIGHER ? Direction.LOWER : Direction.HIGHER;
  }

  /** Returns the cells that lie in this direction from the leader. */
  public List<Cell> with(Direction direction) {
    return others().stream().filter(cell -> direction(cell) == direction).toList();
  }
}
