package cbench.reports;

import cbench.reports.page.Block;
import cbench.reports.page.Entry;
import cbench.reports.page.TableBuilder;
import cbench.results.Load;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Numbers;
import cbench.results.metrics.Unit;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The cells that share a table: all contenders at one point, or a lone contender at all points.
 *
 * @param point null where the rows are points
 */
record Section(Grid grid, String title, @Nullable Point point, List<Cell> cells) {
  private record Row(Cell cell, String kind) {}

  static List<Section> of(Grid grid) {
    List<Cell> cells = grid.cells();
    if (cells.size() > 1 && cells.stream().map(Cell::contender).distinct().count() == 1) {
      return List.of(new Section(grid, cells.getFirst().contender(), null, cells));
    }
    return grid.points().stream()
        .map(point -> new Section(grid, title(grid, point), point, grid.at(point)))
        .toList();
  }

  /** "p99", for a column among other latencies. */
  static String brief(Metric latency) {
    return latency == Metric.P999
        ? "p99.9"
        : latency.key().substring(latency.key().indexOf('.') + 1);
  }

  /** The percentile of latency that stands beside the median. */
  Metric tail() {
    return cells.stream().allMatch(cell -> cell.point().atCapacity())
            && grid.targetMetric() != Metric.P50
        ? grid.targetMetric()
        : tail(cells, null);
  }

  /** The highest of p99, p95 and p90 that all who have a median resolve; p90 failing that. */
  static Metric tail(List<Cell> cells, @Nullable String request) {
    return tail(cells.stream().map(cell -> cell.pooled(request)));
  }

  static Metric tail(Stream<Pooled> requests) {
    // Each merges its histograms here, which is most of a large report's work.
    List<Pooled> timed =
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

  List<String> kinds() {
    return kinds(cells);
  }

  /** The kinds of request, where there is more than one. */
  static List<String> kinds(List<Cell> cells) {
    List<String> kinds =
        cells.stream()
            .flatMap(cell -> cell.rounds().stream())
            .filter(m -> m.requests().scheduled() > 0)
            .flatMap(m -> m.byRequest().keySet().stream())
            .distinct()
            .sorted()
            .toList();
    return kinds.size() > 1 ? kinds : List.of();
  }

  Block byKind(Function<Cell, Entry> name, List<Metric> latencies) {
    List<Row> rows =
        kinds().stream().flatMap(kind -> cells.stream().map(cell -> new Row(cell, kind))).toList();
    var table =
        new TableBuilder<>(rows)
            .text("", row -> name.apply(row.cell()))
            .text("Request", row -> Entry.of(row.kind()))
            .number(
                "Ok",
                row ->
                    Entry.of(Numbers.plain((double) row.cell().pooled(row.kind()).counts().ok())));
    latencies.forEach(
        metric ->
            table.number(
                brief(metric) + " ms", row -> Entries.figure(row.cell(), metric, row.kind())));
    return table
        .text("Not ok", row -> Entries.notOk(row.cell().pooled(row.kind()).counts()))
        .build();
  }

  private static String title(Grid grid, Point point) {
    if (point.atCapacity()) {
      return "Capacity " + grid.conditions(point);
    }
    return Words.capital(point.phrase())
        + (point.load() instanceof Load.Rate rate && rate.percent() != null && rate.rps() > 0
            ? ": " + Unit.PER_SECOND.format(rate.rps())
            : "");
  }
}
