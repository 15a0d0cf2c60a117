package cbench.reports.text;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.LoadPoint;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.analysis.PooledRequests;
import cbench.reports.page.Block;
import cbench.reports.page.English;
import cbench.reports.page.TableBuilder;
import cbench.reports.page.TableEntry;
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
public record TableSection(
    MeasuredRun run, String title, @Nullable LoadPoint point, List<Cell> cells) {
  private record Row(Cell cell, String kind) {}

  public static List<TableSection> of(MeasuredRun run) {
    List<Cell> cells = run.cells();
    if (cells.size() > 1 && cells.stream().map(Cell::contender).distinct().count() == 1) {
      return List.of(new TableSection(run, cells.getFirst().contender(), null, cells));
    }
    return run.points().stream()
        .map(point -> new TableSection(run, title(run, point), point, run.at(point)))
        .toList();
  }

  /** "p99", for a column among other latencies. */
  public static String brief(Metric latency) {
    return latency == Metric.P999
        ? "p99.9"
        : latency.key().substring(latency.key().indexOf('.') + 1);
  }

  /** The percentile of latency that stands beside the median. */
  public Metric tail() {
    return cells.stream().allMatch(cell -> cell.point().atCapacity())
            && run.targetMetric() != Metric.P50
        ? run.targetMetric()
        : tail(cells, null);
  }

  /** The highest of p99, p95 and p90 that all who have a median resolve; p90 failing that. */
  public static Metric tail(List<Cell> cells, @Nullable String request) {
    return tail(cells.stream().map(cell -> cell.pooled(request)));
  }

  static Metric tail(Stream<PooledRequests> requests) {
    // Each merges its histograms here, which is most of a large report's work.
    List<PooledRequests> timed =
        requests.toList().parallelStream()
            .filter(some -> some.latency(Metric.P50) != null)
            .toList();
    return Stream.of(Metric.P99, Metric.P95)
        .filter(metric -> timed.stream().allMatch(some -> some.latency(metric) != null))
        .findFirst()
        .orElse(Metric.P90);
  }

  public String name(Cell cell) {
    return point == null ? cell.point().label() : cell.contender();
  }

  public List<String> kinds() {
    return kinds(cells);
  }

  /** The kinds of request, where there is more than one. */
  public static List<String> kinds(List<Cell> cells) {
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

  public Block byKind(Function<Cell, TableEntry> name, List<Metric> latencies) {
    List<Row> rows =
        kinds().stream().flatMap(kind -> cells.stream().map(cell -> new Row(cell, kind))).toList();
    var table =
        new TableBuilder<>(rows)
            .text("", row -> name.apply(row.cell()))
            .text("Request", row -> TableEntry.of(row.kind()))
            .number(
                "Ok",
                row ->
                    TableEntry.of(
                        Numbers.plain((double) row.cell().pooled(row.kind()).counts().ok())));
    latencies.forEach(
        metric ->
            table.number(
                brief(metric) + " ms", row -> CellFormat.figure(row.cell(), metric, row.kind())));
    return table
        .text("Not ok", row -> CellFormat.notOk(row.cell().pooled(row.kind()).counts()))
        .build();
  }

  private static String title(MeasuredRun run, LoadPoint point) {
    if (point.atCapacity()) {
      return "Capacity " + run.conditions(point);
    }
    return English.capital(point.phrase())
        + (point.load() instanceof Load.Rate rate && rate.percent() != null && rate.rps() > 0
            ? ": " + Unit.PER_SECOND.format(rate.rps())
            : "");
  }
}
