package cbench.reports.figures;

import static java.util.Objects.requireNonNull;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.MeanLimit;
import cbench.reports.charts.Axis.Scale;
import cbench.reports.charts.Chart;
import cbench.reports.charts.Chart.LegendEntry;
import cbench.reports.charts.Panel.Line;
import cbench.reports.charts.Panel.Lines;
import cbench.reports.charts.Panel.Spot;
import cbench.reports.charts.Pen;
import cbench.reports.charts.Pen.Dash;
import cbench.reports.charts.Pen.Marker;
import cbench.reports.figures.Sweep.Series;
import cbench.reports.stats.Interval;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Unit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Metrics against a variable or a swept option. */
final class SweepChart {
  private static final List<Metric> COMPANIONS =
      List.of(
          Metric.THROUGHPUT,
          Metric.P50,
          Metric.IDLE,
          Metric.CPU_PER_REQUEST,
          Metric.MEMORY,
          Metric.SWITCHES,
          Metric.THREADS);

  private static final LegendEntry LIMIT =
      new LegendEntry("limit in theory", new Pen("#1c2530", Marker.NONE, Dash.DOTTED));

  private SweepChart() {}

  /** The metric in focus. */
  static Optional<Chart> main(ChartFocus focus, Sweep sweep) {
    Metric metric = focus.metric();
    if (!measured(sweep, metric, focus.request())) {
      return Optional.empty();
    }

    return Optional.of(
        new Chart(
            "How does it change with " + sweep.name() + "?",
            focus.subtitle(metric.label(focus.request()) + " " + sweep.conditions()),
            extremes(sweep, metric, focus.request())
                + CellMarks.intervals(sweep.cells())
                + levels(focus, sweep),
            CellMarks.warnings(sweep.cells(), metric, focus.request()),
            legend(focus, sweep, metric.unit() == Unit.PER_SECOND),
            List.of(panel(focus, sweep, "", CellMarks.label(metric), metric, focus.request()))));
  }

  /** The other metrics, small. */
  static Optional<Chart> others(ChartFocus focus, Sweep sweep) {
    List<Metric> metrics =
        COMPANIONS.stream()
            .filter(metric -> metric != focus.metric() && measured(sweep, metric, null))
            .filter(
                metric ->
                    !focus.point().atCapacity()
                        || (metric != Metric.THROUGHPUT && !metric.isLatency()))
            .limit(6)
            .toList();
    List<Lines> panels =
        metrics.stream()
            .map(
                metric ->
                    panel(
                        focus,
                        sweep,
                        CellMarks.title(metric),
                        CellMarks.unit(metric),
                        metric,
                        null))
            .toList();
    return panels.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Chart(
                "What else changes with " + sweep.name() + "?",
                focus.subtitle(sweep.conditions()),
                "A level line is a figure that does not depend on "
                    + sweep.name()
                    + "."
                    + extremes(sweep, metrics.getFirst(), null)
                    + levels(focus, sweep),
                CellMarks.warnings(sweep.cells(), Metric.P50),
                legend(focus, sweep, metrics.contains(Metric.THROUGHPUT)),
                panels));
  }

  private static Lines panel(
      ChartFocus focus,
      Sweep sweep,
      String title,
      String label,
      Metric metric,
      @Nullable String request) {
    var lines = new ArrayList<Line>();
    Collection<Double> positions = sweep.values().positions().values();
    for (Cell cell : bystanders(focus, sweep)) {
      Interval level = CellMarks.estimate(cell, metric, request);
      if (level != null) {
        lines.add(
            new Line(
                level(focus, cell),
                List.of(
                    new Spot(Collections.min(positions), level.value()),
                    new Spot(Collections.max(positions), level.value()))));
      }
    }
    for (Series series : sweep.series()) {
      ToDoubleFunction<Cell> x =
          cell -> sweep.values().position(requireNonNull(series.cells().get(cell)));
      if (metric.unit() == Unit.PER_SECOND && limited(sweep)) {
        lines.add(limits(series, x));
      }
      lines.add(
          CellMarks.line(
              pen(focus, sweep, series), List.copyOf(series.cells().keySet()), x, metric, request));
      if (!sweep.variable()) {
        series
            .cells()
            .keySet()
            .forEach(
                cell ->
                    lines.add(
                        CellMarks.line(
                            pen(focus, sweep, series).in(focus.pen(cell.contender()).colour()),
                            List.of(cell),
                            x,
                            metric,
                            request)));
      }
    }
    List<Cell> cells =
        Stream.concat(sweep.cells().stream(), bystanders(focus, sweep).stream()).toList();
    return new Lines(
        title,
        sweep.values().axis(),
        CellMarks.axis(
            label,
            metric,
            cells.stream().map(cell -> cell.figure(metric, request)),
            Scale.FROM_ZERO),
        lines);
  }

  private static String extremes(Sweep sweep, Metric metric, @Nullable String request) {
    Function<Cell, String> name =
        cell ->
            cell.contender()
                + (sweep.variable()
                    ? ", " + sweep.name() + "=" + cell.point().variables().get(sweep.name())
                    : "");
    return CellMarks.extremes(sweep.cells(), metric, request, name);
  }

  private static Line limits(Series series, ToDoubleFunction<Cell> x) {
    return new Line(
        LIMIT.pen(),
        series.cells().keySet().stream()
            .map(
                cell ->
                    new Spot(
                        x.applyAsDouble(cell),
                        Optional.ofNullable(cell.limit()).map(MeanLimit::rps).orElse(Double.NaN)))
            .sorted(Comparator.comparingDouble(Spot::x))
            .toList());
  }

  /** A family's curve is grey, and each point on it has its own contender's colour. */
  private static Pen pen(ChartFocus focus, Sweep sweep, Series series) {
    Pen pen =
        sweep.variable()
            ? focus.pen(series.contender())
            : Pen.nthGrey(sweep.series().indexOf(series));
    return sweep.values().numeric() ? pen : pen.with(Dash.FAINT);
  }

  private static List<LegendEntry> legend(ChartFocus focus, Sweep sweep, boolean throughput) {
    return Stream.of(
            sweep.series().stream()
                .map(series -> new LegendEntry(series.label(), pen(focus, sweep, series))),
            bystanders(focus, sweep).stream()
                .map(cell -> new LegendEntry(cell.contender(), level(focus, cell))),
            Stream.of(LIMIT).filter(_ -> throughput && limited(sweep)))
        .flatMap(entries -> entries)
        .toList();
  }

  /** The contenders that have no such option, drawn as levels to compare with. */
  private static List<Cell> bystanders(ChartFocus focus, Sweep sweep) {
    return sweep.variable()
        ? List.of()
        : focus.at(focus.point()).stream()
            .filter(cell -> !focus.run().info(cell).swept().containsKey(sweep.name()))
            .toList();
  }

  private static Pen level(ChartFocus focus, Cell cell) {
    return focus.pen(cell.contender()).with(Marker.NONE).with(Dash.DASHED);
  }

  private static String levels(ChartFocus focus, Sweep sweep) {
    return bystanders(focus, sweep).isEmpty()
        ? ""
        : " Dashed levels are the contenders outside the sweep.";
  }

  /** Whether the limits are near enough to the results to share their scale. */
  private static boolean limited(Sweep sweep) {
    double most =
        sweep.cells().stream()
            .mapToDouble(
                cell -> Objects.requireNonNullElse(cell.figure(Metric.THROUGHPUT, null), 0.0))
            .max()
            .orElse(0);
    List<MeanLimit> limits =
        sweep.cells().stream().map(Cell::limit).filter(Objects::nonNull).toList();
    return !limits.isEmpty()
        && limits.stream().allMatch(limit -> limit.rps() <= LoadCharts.FAR_LIMIT * most);
  }

  private static boolean measured(Sweep sweep, Metric metric, @Nullable String request) {
    return sweep.cells().stream().anyMatch(cell -> cell.figure(metric, request) != null);
  }
}
