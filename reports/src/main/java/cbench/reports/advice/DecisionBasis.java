package cbench.reports.advice;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.LoadPoint;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.analysis.Ranking;
import cbench.reports.stats.Sample;
import cbench.results.metrics.Metric;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Chooses what a decision rests on: one ranking for each setting of the variables. */
public final class DecisionBasis {
  private static final double MANY_LOST_PCT = 10;

  private DecisionBasis() {}

  /**
   * Ranks by capacity, or else by saturated throughput, or else by the tail at the highest load.
   */
  public static List<Ranking> of(MeasuredRun run) {
    List<LoadPoint> loaded =
        run.lightestFirst().reversed().stream().filter(p -> !p.atRest()).toList();
    boolean saturates = run.points().stream().anyMatch(point -> saturated(run, point));
    return run.points().stream()
        .map(LoadPoint::variables)
        .distinct()
        .map(values -> loaded.stream().filter(point -> point.variables().equals(values)).toList())
        .filter(points -> !points.isEmpty())
        .map(points -> choose(run, points, saturates))
        .filter(ranking -> !ranking.all().isEmpty())
        .toList();
  }

  /** If any variant {@code saturates}, the closed loops of all are ranked by throughput. */
  private static Ranking choose(MeasuredRun run, List<LoadPoint> heaviestFirst, boolean saturates) {
    if (heaviestFirst.getFirst().atCapacity()) {
      return Ranking.sorted(run, heaviestFirst.getFirst(), Metric.CAPACITY, null);
    }
    List<LoadPoint> steady = heaviestFirst.stream().filter(LoadPoint::steady).toList();
    List<LoadPoint> usable = steady.isEmpty() ? heaviestFirst : steady;
    int most = usable.stream().mapToInt(point -> run.at(point).size()).max().orElseThrow();
    List<LoadPoint> common = usable.stream().filter(point -> run.at(point).size() == most).toList();
    return Stream.concat(
            common.stream().filter(point -> saturated(run, point)),
            common.stream().filter(point -> saturates && point.closed()))
        .findFirst()
        .map(point -> Ranking.sorted(run, point, Metric.THROUGHPUT, null))
        .orElseGet(() -> byTail(run, openLoop(common)));
  }

  /** Prefers an open loop, because users wait out a stall and so hide the tail. */
  private static LoadPoint openLoop(List<LoadPoint> heaviestFirst) {
    return heaviestFirst.stream()
        .filter(point -> !point.closed())
        .findFirst()
        .orElse(heaviestFirst.getFirst());
  }

  private static boolean saturated(MeasuredRun run, LoadPoint point) {
    // Where every contender loses many requests, what counts is how many it answers.
    return run.at(point).stream().allMatch(cell -> cell.counts().notOkPct() > MANY_LOST_PCT)
        || (point.steady()
            && run.saturated(point)
            && !run.at(point).stream().allMatch(Bottleneck::tooFewUsers));
  }

  /** Ranks by the highest percentile that all have, and that is more than a bound for some. */
  private static Ranking byTail(MeasuredRun run, LoadPoint point) {
    Metric tail =
        Stream.of(Metric.P99, Metric.P95, Metric.P90)
            .filter(metric -> run.at(point).stream().allMatch(cell -> cell.resolves(metric, null)))
            .filter(metric -> run.at(point).stream().anyMatch(cell -> !onlyBounded(cell, metric)))
            .findFirst()
            .orElse(Metric.P50);
    Ranking ranking = Ranking.sorted(run, point, tail, null);
    // One that sheds its slow requests must not head the list.
    Comparator<Cell> knownFirst = Comparator.comparing(cell -> onlyBounded(cell, tail));
    return ranking.among(ranking.cells().stream().sorted(knownFirst).toList());
  }

  private static boolean onlyBounded(Cell cell, Metric metric) {
    Sample sample = cell.sample(metric, null);
    return sample.isEmpty() || !sample.average().bounded();
  }
}
