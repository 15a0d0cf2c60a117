package cbench.reports.figures;

import static java.util.Objects.requireNonNull;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.LoadPoint;
import cbench.reports.analysis.MeanLimit;
import cbench.reports.charts.Axis;
import cbench.reports.charts.Axis.Scale;
import cbench.reports.charts.Chart;
import cbench.reports.charts.Chart.LegendEntry;
import cbench.reports.charts.Panel.Line;
import cbench.reports.charts.Panel.Lines;
import cbench.reports.charts.Panel.Spot;
import cbench.reports.charts.Pen;
import cbench.reports.charts.Pen.Dash;
import cbench.reports.charts.Pen.Marker;
import cbench.reports.page.English;
import cbench.reports.text.TableSection;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Unit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Throughput and latency against the offered rate, or against the number of users. */
final class LoadCharts {
  private static final Pen OFFERED = new Pen(Pen.GREY, Marker.NONE, Dash.DOTTED);

  /** Limits that lie closer than this are drawn as one. */
  private static final double SAME_LIMIT = 0.03;

  /** A limit this many times above all that is drawn would squash it, and is left out. */
  static final double FAR_LIMIT = 3;

  private LoadCharts() {}

  static Optional<Chart> keepingUp(ChartFocus focus) {
    List<Cell> cells =
        cells(focus, false).stream()
            .filter(cell -> cell.figure(Metric.THROUGHPUT, null) != null)
            .toList();
    List<String> behind = cells.stream().filter(Cell::overloaded).map(Cell::place).toList();
    if (loads(cells) < 2 && behind.isEmpty()) {
      return Optional.empty();
    }
    double widest = cells.stream().mapToDouble(Cell::load).max().orElseThrow();
    var legend = new ArrayList<>(focus.legend(cells.stream(), pen -> pen));
    var lines = new ArrayList<Line>();
    legend.add(new LegendEntry("all that was offered", OFFERED));
    lines.add(new Line(OFFERED, List.of(new Spot(0, 0), new Spot(widest, widest))));
    for (List<Cell> sharing : byLimit(cells, FAR_LIMIT * widest)) {
      MeanLimit limit = requireNonNull(sharing.getFirst().limit());
      boolean own = sharing.stream().map(Cell::contender).distinct().count() == 1;
      Pen pen =
          new Pen(
              own ? focus.pen(sharing.getFirst().contender()).colour() : "#1c2530",
              Marker.NONE,
              Dash.DASHED);
      legend.add(
          new LegendEntry(
              "limit: " + limit.bottleneck() + ", " + Unit.PER_SECOND.format(limit.rps()), pen));
      lines.add(new Line(pen, List.of(new Spot(0, limit.rps()), new Spot(widest, limit.rps()))));
    }
    lines.addAll(lines(focus, cells, Metric.THROUGHPUT, null));
    return Optional.of(
        new Chart(
            "Does it keep up?",
            focus.subtitle("achieved against offered rate" + focus.point().variant()),
            "A contender keeps up while it stays on the dotted line; those that do lie on top of each other. "
                + (behind.isEmpty()
                    ? "All kept up at every rate."
                    : "Falling behind: " + English.list(behind) + "."),
            CellMarks.warnings(cells, Metric.THROUGHPUT),
            legend,
            List.of(
                new Lines(
                    "",
                    new Axis("offered (req/s)", Scale.FROM_ZERO),
                    new Axis("achieved (req/s)", Scale.FROM_ZERO),
                    lines))));
  }

  /** The median and the highest percentile that every cell resolves; with users, throughput too. */
  static Optional<Chart> givingOut(ChartFocus focus, boolean closed) {
    List<Cell> cells = cells(focus, closed);
    String request = focus.metric().isLatency() ? focus.request() : null;
    Metric tail = TableSection.tail(cells, request);
    if (loads(cells) < 2 || cells.stream().allMatch(cell -> cell.figure(tail, request) == null)) {
      return Optional.empty();
    }
    var panels = new ArrayList<Lines>();
    if (closed) {
      panels.add(
          new Lines(
              "Throughput",
              axis(cells),
              new Axis("req/s", Scale.FROM_ZERO),
              lines(focus, cells, Metric.THROUGHPUT, null)));
    }
    Stream.of(Metric.P50, tail)
        .forEach(
            metric ->
                panels.add(
                    new Lines(
                        English.capital(metric.label()),
                        axis(cells),
                        new Axis("ms", Scale.LOG),
                        lines(focus, cells, metric, request))));
    LoadPoint heaviest = cells.getLast().point();
    return Optional.of(
        new Chart(
            "Where does it give out?",
            focus.subtitle(
                "latency"
                    + (request == null ? "" : " of " + request + " requests")
                    + " against load"
                    + focus.point().variant()),
            "A curve turns upward where requests begin to queue."
                + CellMarks.intervals(cells)
                + CellMarks.extremes(focus.at(heaviest), tail, request, Cell::place),
            CellMarks.warnings(cells, tail, request),
            focus.legend(cells.stream(), pen -> pen),
            panels));
  }

  /** The main claim's metric over the loads of its own kind, rest included. */
  static Optional<Chart> claimed(ChartFocus focus) {
    Metric metric = focus.metric();
    List<Cell> cells =
        focus.loads().stream()
            .filter(point -> point.steady() && point.rank() == focus.point().rank())
            .flatMap(point -> focus.at(point).stream())
            .filter(cell -> cell.figure(metric, focus.request()) != null)
            .toList();
    if (loads(cells) < 3) {
      return Optional.empty();
    }
    return Optional.of(
        new Chart(
            "How does it change with load?",
            focus.subtitle(
                metric.label(focus.request()) + " against load" + focus.point().variant()),
            CellMarks.intervals(cells)
                + CellMarks.extremes(cells, metric, focus.request(), Cell::place),
            CellMarks.warnings(cells, metric, focus.request()),
            focus.legend(cells.stream(), pen -> pen),
            List.of(
                new Lines(
                    "",
                    axis(cells),
                    CellMarks.axis(
                        CellMarks.label(metric),
                        metric,
                        cells.stream().map(cell -> cell.figure(metric, focus.request())),
                        Scale.FROM_ZERO),
                    lines(focus, cells, metric, focus.request())))));
  }

  private static List<Cell> cells(ChartFocus focus, boolean closed) {
    return focus.loads().stream()
        .filter(point -> point.steady() && point.closed() == closed && !point.atRest())
        .flatMap(point -> focus.at(point).stream())
        .toList();
  }

  private static List<Line> lines(
      ChartFocus focus, List<Cell> cells, Metric metric, @Nullable String request) {
    return focus.contenders().stream()
        .map(
            name ->
                CellMarks.line(
                    focus.pen(name),
                    cells.stream().filter(cell -> cell.contender().equals(name)).toList(),
                    Cell::load,
                    metric,
                    request))
        .toList();
  }

  /** Each contender's heaviest cell, grouped by limit. */
  private static List<List<Cell>> byLimit(List<Cell> cells, double highest) {
    var groups = new TreeMap<Double, List<Cell>>();
    var seen = new HashSet<String>();
    for (Cell cell : cells.reversed()) {
      MeanLimit limit = cell.limit();
      if (limit != null && limit.rps() <= highest && seen.add(cell.contender())) {
        double key =
            groups.keySet().stream()
                .filter(rps -> Math.abs(rps - limit.rps()) <= SAME_LIMIT * rps)
                .findFirst()
                .orElse(limit.rps());
        groups.computeIfAbsent(key, _ -> new ArrayList<>()).add(cell);
      }
    }
    return List.copyOf(groups.descendingMap().values());
  }

  private static Axis axis(List<Cell> cells) {
    return Axis.suiting(
        cells.getFirst().point().closed() ? "users" : "offered (req/s)",
        cells.stream().map(Cell::load).toList(),
        Scale.FROM_ZERO);
  }

  private static long loads(List<Cell> cells) {
    return cells.stream().map(Cell::point).distinct().count();
  }
}
