package cbench.reports.advice;

import static java.util.Objects.requireNonNull;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.LoadPoint;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.analysis.Ranking;
import cbench.reports.stats.Sample;
import cbench.results.metrics.Metric;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Chooses what a decision rests on: one ranking for each setting of the variables. */
public final class DecisionBasis {
  private DecisionBasis() {}

  /** By capacity, or else by saturated throughput, or else by the tail at the highest load. */
  public static List<Ranking> of(MeasuredRun run) {
    var variants = new LinkedHashMap<Map<String, String>, List<LoadPoint>>();
    run.points().forEach(point -> variants.putIfAbsent(point.variables(), new ArrayList<>()));
    for (LoadPoint point : run.byWeight().reversed()) {
      if (!point.atRest()) {
        requireNonNull(variants.get(point.variables())).add(point);
      }
    }
    boolean saturates = run.points().stream().anyMatch(point -> saturated(run, point));
    return variants.values().stream()
        .filter(points -> !points.isEmpty())
        .map(points -> choose(run, points, saturates))
        .filter(ranking -> !ranking.all().isEmpty())
        .toList();
  }

  /** Where one variant {@code saturates}, the others' closed loops are ranked as it is. */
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

  /** Users wait out a stall, so a closed loop hides the tail. */
  private static LoadPoint openLoop(List<LoadPoint> heaviestFirst) {
    return heaviestFirst.stream()
        .filter(point -> !point.closed())
        .findFirst()
        .orElse(heaviestFirst.getFirst());
  }

  private static boolean saturated(MeasuredRun run, LoadPoint point) {
    return point.steady()
        && run.saturated(point)
        && !run.at(point).stream().allMatch(Bottleneck::tooFewUsers);
  }

  /** By the highest percentile that all resolve, and that lost requests leave known for some. */
  private static Ranking byTail(MeasuredRun run, LoadPoint point) {
    Metric tail =
        Stream.of(Metric.P99, Metric.P95, Metric.P90)
            .filter(metric -> run.at(point).stream().allMatch(cell -> cell.resolves(metric, null)))
            .filter(metric -> run.at(point).stream().anyMatch(cell -> !open(cell, metric)))
            .findFirst()
            .orElse(Metric.P50);
    Ranking ranking = Ranking.sorted(run, point, tail, null);
    // One that sheds its slow requests must not head the list.
    return ranking.among(
        ranking.cells().stream().sorted(Comparator.comparing(cell -> open(cell, tail))).toList());
  }

  private static boolean open(Cell cell, Metric metric) {
    Sample sample = cell.sample(metric, null);
    return sample.isEmpty() || !sample.average().bounded();
  }
}
