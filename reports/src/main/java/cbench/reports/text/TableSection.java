package cbench.reports.text;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.LoadPoint;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.analysis.PooledRequests;
import cbench.reports.page.English;
import cbench.results.Load;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Unit;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The cells that share a table: all contenders at one point, or a lone contender at all points.
 *
 * @param point null where the rows are points
 */
public record TableSection(
    MeasuredRun run, String title, @Nullable LoadPoint point, List<Cell> cells) {

  static List<TableSection> of(MeasuredRun run) {
    List<Cell> cells = run.cells();
    if (cells.size() > 1 && cells.stream().map(Cell::contender).distinct().count() == 1) {
      return List.of(new TableSection(run, cells.getFirst().contender(), null, cells));
    }
    return run.points().stream()
        .map(point -> new TableSection(run, title(run, point), point, run.at(point)))
        .toList();
  }

  /** Returns a latency's short name, such as "p99", for a column among other latencies. */
  public static String brief(Metric latency) {
    return latency == Metric.P999
        ? "p99.9"
        : latency.key().substring(latency.key().indexOf('.') + 1);
  }

  /** Returns the percentile of latency that stands beside the median. */
  Metric tail() {
    boolean atCapacity = cells.stream().allMatch(cell -> cell.point().atCapacity());
    return atCapacity && run.targetMetric() != Metric.P50 ? run.targetMetric() : tail(cells, null);
  }

  /** Returns p99, or else p95, if every cell with a median has it, and otherwise p90. */
  public static Metric tail(List<Cell> cells, @Nullable String request) {
    return tail(cells.stream().map(cell -> cell.pooled(request)));
  }

  static Metric tail(Stream<PooledRequests> requests) {
    // This merges the histograms, which is most of the work of a large report.
    List<PooledRequests> timed =
        requests.toList().parallelStream()
            .filter(some -> some.latency(Metric.P50) != null)
            .toList();
    return Stream.of(Metric.P99, Metric.P95)
        .filter(metric -> timed.stream().allMatch(some -> some.latency(metric) != null))
        .findFirst()
        .orElse(Metric.P90);
  }

  String name(Cell cell) {
    return point == null ? cell.point().label() : cell.contender();
  }

  /** Returns the kinds of request if there are several, and otherwise an empty list. */
  public static List<String> kinds(List<Cell> cells) {
    List<String> kinds =
        Cell.roundsOf(cells)
            .filter(m -> m.requests().scheduled() > 0)
            .flatMap(m -> m.byRequest().keySet().stream())
            .distinct()
            .sorted()
            .toList();
    return kinds.size() > 1 ? kinds : List.of();
  }

  private static String title(MeasuredRun run, LoadPoint point) {
    if (point.atCapacity()) {
      return "Capacity " + run.conditions(point);
    }
    boolean inPercent = point.load() instanceof Load.Rate rate && rate.percent() != null;
    String rps = inPercent && !point.atRest() ? ": " + Unit.PER_SECOND.format(point.amount()) : "";
    return English.capital(point.phrase()) + rps;
  }
}
