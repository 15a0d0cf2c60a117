package cbench.reports.figures;

import static java.util.Objects.requireNonNull;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.LoadPoint;
import cbench.reports.analysis.MeanLimit;
import cbench.reports.charts.Axis;
import cbench.reports.charts.Chart;
import cbench.reports.charts.Chart.LegendEntry;
import cbench.reports.charts.Panel.DataPoint;
import cbench.reports.charts.Panel.Line;
import cbench.reports.charts.Panel.LinePanel;
import cbench.reports.charts.Style;
import cbench.reports.page.English;
import cbench.reports.text.TableSection;
import cbench.results.Claim;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Unit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Charts throughput and latency against the offered rate, or against the number of users. */
final class LoadCharts {
  private static final Style OFFERED = Style.line(Style.GREY, Style.Dash.DOTTED);
  private static final PlottedMetric THROUGHPUT = PlottedMetric.of(Metric.THROUGHPUT);

  /** Limits that differ by less than this share are drawn as one. */
  private static final double SAME_LIMIT = 0.03;

  private LoadCharts() {}

  static Chart keepingUp(ChartFocus focus) {
    List<Cell> cells = loadedCells(focus, false).stream().filter(THROUGHPUT::measured).toList();
    List<String> behind = cells.stream().filter(Cell::overloaded).map(Cell::description).toList();
    if (loadCount(cells) < 2 && behind.isEmpty()) {
      return Chart.EMPTY;
    }
    double highest = cells.stream().mapToDouble(Cell::load).max().orElseThrow();
    var legend = new ArrayList<>(focus.legend(cells, focus::style));
    var lines = new ArrayList<Line>();
    legend.add(new LegendEntry("all that was offered", OFFERED));
    lines.add(new Line(OFFERED, List.of(new DataPoint(0, 0.0), new DataPoint(highest, highest))));
    for (List<Cell> sharing : byLimit(cells, ChartFocus.FAR_LIMIT * highest)) {
      Cell first = sharing.getFirst();
      MeanLimit limit = requireNonNull(first.limit());
      String colour = sharing.size() == 1 ? focus.style(first.contender()).colour() : Style.BLACK;
      Style style = Style.line(colour, Style.Dash.DASHED);
      String label = "limit: " + limit.bottleneck() + ", " + Unit.PER_SECOND.format(limit.rps());
      legend.add(new LegendEntry(label, style));
      lines.add(Line.horizontal(style, 0, highest, limit.rps()));
    }
    lines.addAll(lines(focus, cells, THROUGHPUT));
    Axis x = Axis.fromZero("offered (req/s)");
    String finding =
        behind.isEmpty() ? "All kept up at every rate" : "Falling behind: " + English.list(behind);
    return focus
        .chart("Does it keep up?", "achieved against offered rate" + focus.point().variant())
        .withCaption(
            "A contender keeps up while it stays on the dotted line; those that do lie on top of each other. %s."
                .formatted(finding))
        .withWarnings(THROUGHPUT.warnings(cells))
        .withLegend(legend)
        .withPanels(List.of(new LinePanel("", x, Axis.fromZero("achieved (req/s)"), lines)));
  }

  /** Shows the median and the highest percentile that all cells resolve, and users' throughput. */
  static Chart givingOut(ChartFocus focus, boolean closed) {
    List<Cell> cells = loadedCells(focus, closed);
    String request = focus.metric().isLatency() ? focus.request() : null;
    var tail = new PlottedMetric(TableSection.tail(cells, request), request);
    if (loadCount(cells) < 2 || cells.stream().noneMatch(tail::measured)) {
      return Chart.EMPTY;
    }
    Axis x = loadAxis(cells);
    var panels = new ArrayList<LinePanel>();
    if (closed) {
      List<Line> lines = lines(focus, cells, THROUGHPUT);
      panels.add(new LinePanel("Throughput", x, Axis.fromZero("req/s"), lines));
    }
    for (PlottedMetric latency : List.of(new PlottedMetric(Metric.P50, request), tail)) {
      panels.add(new LinePanel(latency.title(), x, Axis.log("ms"), lines(focus, cells, latency)));
    }
    String what = request == null ? "latency" : "latency of " + request + " requests";
    String notes =
        PlottedMetric.intervalNote(cells)
            + tail.extremes(focus.at(cells.getLast().point()), Cell::description);
    return focus
        .chart("Where does it give out?", what + " against load" + focus.point().variant())
        .withCaption("A curve turns upward where requests begin to queue." + notes)
        .withWarnings(tail.warnings(cells))
        .withLegend(focus.legend(cells, focus::style))
        .withPanels(panels);
  }

  /** If the main claim compares two loads of one kind, shows its metric at all such loads. */
  static Chart claimed(ChartFocus focus) {
    Claim claim = focus.claim();
    LoadPoint main = focus.point();
    LoadPoint other = claim == null || claim.over() == null ? main : LoadPoint.of(claim.over());
    Predicate<LoadPoint> alike =
        point -> point.rank() == main.rank() && point.variables().equals(main.variables());
    var plotted = new PlottedMetric(focus.metric(), focus.request());
    List<LoadPoint> points = focus.loads().stream().filter(alike.and(LoadPoint::steady)).toList();
    List<Cell> cells = focus.at(points).stream().filter(plotted::measured).toList();
    if (other.equals(main) || !alike.test(other) || loadCount(cells) < 3) {
      return Chart.EMPTY;
    }
    Axis y = plotted.axis(plotted.labelWithUnit(), plotted.figures(cells), Axis.Scale.FROM_ZERO);
    String what = focus.metric().label(focus.request()) + " against load" + main.variant();
    return focus
        .chart("How does it change with load?", what)
        .withCaption(PlottedMetric.intervalNote(cells) + plotted.extremes(cells, Cell::description))
        .withWarnings(plotted.warnings(cells))
        .withLegend(focus.legend(cells, focus::style))
        .withPanels(List.of(new LinePanel("", loadAxis(cells), y, lines(focus, cells, plotted))));
  }

  /** Returns the cells at every number of users, or at every rate above 0 if not closed. */
  private static List<Cell> loadedCells(ChartFocus focus, boolean closed) {
    Predicate<LoadPoint> wanted = one -> one.steady() && one.closed() == closed && !one.atRest();
    return focus.at(focus.loads().stream().filter(wanted).toList());
  }

  private static List<Line> lines(ChartFocus focus, List<Cell> cells, PlottedMetric plotted) {
    var lines = new ArrayList<Line>();
    for (String name : focus.contenders()) {
      List<Cell> own = cells.stream().filter(cell -> cell.contender().equals(name)).toList();
      lines.add(plotted.line(focus.style(name), own, Cell::load));
    }
    return lines;
  }

  /** Groups each contender's heaviest cell by its limit, from the highest limit down. */
  private static List<List<Cell>> byLimit(List<Cell> cells, double highest) {
    var groups = new TreeMap<Double, List<Cell>>();
    var seen = new HashSet<String>();
    for (Cell cell : cells.reversed()) {
      MeanLimit limit = cell.limit();
      if (limit != null && limit.rps() <= highest && seen.add(cell.contender())) {
        Predicate<Double> near = rps -> Math.abs(rps - limit.rps()) <= SAME_LIMIT * rps;
        double key = groups.keySet().stream().filter(near).findFirst().orElse(limit.rps());
        groups.computeIfAbsent(key, _ -> new ArrayList<>()).add(cell);
      }
    }
    return List.copyOf(groups.descendingMap().values());
  }

  private static Axis loadAxis(List<Cell> cells) {
    String label = cells.getFirst().point().closed() ? "users" : "offered (req/s)";
    return Axis.logIfFarApart(label, cells.stream().map(Cell::load).toList(), Axis.Scale.FROM_ZERO);
  }

  private static long loadCount(List<Cell> cells) {
    return cells.stream().map(Cell::point).distinct().count();
  }
}
