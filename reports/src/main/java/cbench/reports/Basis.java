package cbench.reports;

import static java.util.Objects.requireNonNull;

import cbench.reports.stats.Sample;
import cbench.results.metrics.Metric;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Chooses what a decision rests on: one ranking for each setting of the variables. */
final class Basis {
  private Basis() {}

  /** By capacity, or else by saturated throughput, or else by the tail at the highest load. */
  static List<Ranking> of(Grid grid) {
    var variants = new LinkedHashMap<Map<String, String>, List<Point>>();
    grid.points().forEach(point -> variants.putIfAbsent(point.variables(), new ArrayList<>()));
    for (Point point : grid.byWeight().reversed()) {
      if (!point.atRest()) {
        requireNonNull(variants.get(point.variables())).add(point);
      }
    }
    boolean saturates = grid.points().stream().anyMatch(point -> saturated(grid, point));
    return variants.values().stream()
        .filter(points -> !points.isEmpty())
        .map(points -> choose(grid, points, saturates))
        .filter(ranking -> !ranking.all().isEmpty())
        .toList();
  }

  /** Where one variant {@code saturates}, the others' closed loops are ranked as it is. */
  private static Ranking choose(Grid grid, List<Point> heaviestFirst, boolean saturates) {
    if (heaviestFirst.getFirst().atCapacity()) {
      return Ranking.sorted(grid, heaviestFirst.getFirst(), Metric.CAPACITY, null);
    }
    List<Point> steady = heaviestFirst.stream().filter(Point::steady).toList();
    List<Point> usable = steady.isEmpty() ? heaviestFirst : steady;
    int most = usable.stream().mapToInt(point -> grid.at(point).size()).max().orElseThrow();
    List<Point> common = usable.stream().filter(point -> grid.at(point).size() == most).toList();
    return Stream.concat(
            common.stream().filter(point -> saturated(grid, point)),
            common.stream().filter(point -> saturates && point.closed()))
        .findFirst()
        .map(point -> Ranking.sorted(grid, point, Metric.THROUGHPUT, null))
        .orElseGet(() -> byTail(grid, openLoop(common)));
  }

  /** Users wait out a stall, so a closed loop hides the tail. */
  private static Point openLoop(List<Point> heaviestFirst) {
    return heaviestFirst.stream()
        .filter(point -> !point.closed())
        .findFirst()
        .orElse(heaviestFirst.getFirst());
  }

  private static boolean saturated(Grid grid, Point point) {
    return point.steady()
        && grid.saturated(point)
        && !grid.at(point).stream().allMatch(Bottleneck::tooFewUsers);
  }

  /** By the highest percentile that all resolve, and that lost requests leave known for some. */
  private static Ranking byTail(Grid grid, Point point) {
    Metric tail =
        Stream.of(Metric.P99, Metric.P95, Metric.P90)
            .filter(metric -> grid.at(point).stream().allMatch(cell -> cell.resolves(metric, null)))
            .filter(metric -> grid.at(point).stream().anyMatch(cell -> !open(cell, metric)))
            .findFirst()
            .orElse(Metric.P50);
    Ranking ranking = Ranking.sorted(grid, point, tail, null);
    // One that sheds its slow requests must not head the list.
    return ranking.among(
        ranking.cells().stream().sorted(Comparator.comparing(cell -> open(cell, tail))).toList());
  }

  private static boolean open(Cell cell, Metric metric) {
    Sample sample = cell.sample(metric, null);
    return sample.isEmpty() || !sample.average().bounded();
  }
}
