package cbench.reports.figures;

import static java.util.Objects.requireNonNull;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.MeanLimit;
import cbench.reports.charts.Axis;
import cbench.reports.charts.Chart;
import cbench.reports.charts.Chart.LegendEntry;
import cbench.reports.charts.Panel.DataPoint;
import cbench.reports.charts.Panel.Line;
import cbench.reports.charts.Panel.LinePanel;
import cbench.reports.charts.Style;
import cbench.reports.figures.Sweep.Series;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Unit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Charts metrics against a variable or a swept option. */
final class SweepChart {
  private static final List<Metric> OTHER_METRICS =
      List.of(
          Metric.THROUGHPUT,
          Metric.P50,
          Metric.IDLE,
          Metric.CPU_PER_REQUEST,
          Metric.MEMORY,
          Metric.SWITCHES,
          Metric.THREADS);

  private static final Style LIMIT = Style.line(Style.BLACK, Style.Dash.DOTTED);

  private final ChartFocus focus;
  private final Sweep sweep;
  private final List<Cell> cells;

  /** These contenders lack the swept option, and are drawn as horizontal lines to compare with. */
  private final List<Cell> unswept;

  private SweepChart(ChartFocus focus, Sweep sweep) {
    this.focus = focus;
    this.sweep = sweep;
    cells = sweep.cells();
    Predicate<Cell> lacksOption = cell -> !focus.run().info(cell).swept().containsKey(sweep.name());
    unswept = sweep.variable() ? List.of() : focus.at(focus.point(), lacksOption);
  }

  /** Returns two charts per sweep: one of the main metric, and one of the others. */
  static List<Chart> all(ChartFocus focus) {
    Stream<SweepChart> all =
        Sweep.mostRelevant(focus).stream().map(one -> new SweepChart(focus, one));
    return all.flatMap(one -> Stream.of(one.mainMetric(), one.otherMetrics())).toList();
  }

  private Chart mainMetric() {
    var plotted = new PlottedMetric(focus.metric(), focus.request());
    if (cells.stream().noneMatch(plotted::measured)) {
      return Chart.EMPTY;
    }
    String what = focus.metric().label(focus.request()) + " " + sweep.conditions();
    return focus
        .chart("How does it change with " + sweep.name() + "?", what)
        .withCaption(extremes(plotted) + PlottedMetric.intervalNote(cells) + unsweptNote())
        .withWarnings(plotted.warnings(cells))
        .withLegend(legend(List.of(plotted)))
        .withPanels(List.of(panel("", plotted.labelWithUnit(), plotted)));
  }

  private Chart otherMetrics() {
    // At capacity, throughput repeats the capacity, and latency is taken at unequal rates.
    boolean atCapacity = focus.point().atCapacity();
    List<PlottedMetric> metrics =
        OTHER_METRICS.stream()
            .filter(metric -> metric != focus.metric())
            .filter(metric -> !atCapacity || (metric != Metric.THROUGHPUT && !metric.isLatency()))
            .map(PlottedMetric::of)
            .filter(plotted -> cells.stream().anyMatch(plotted::measured))
            .limit(6)
            .toList();
    if (metrics.isEmpty()) {
      return Chart.EMPTY;
    }
    String guide = "A level line is a figure that does not depend on " + sweep.name() + ".";
    return focus
        .chart("What else changes with " + sweep.name() + "?", sweep.conditions())
        .withCaption(guide + extremes(metrics.getFirst()) + unsweptNote())
        .withWarnings(PlottedMetric.of(Metric.P50).warnings(cells))
        .withLegend(legend(metrics))
        .withPanels(metrics.stream().map(one -> panel(one.title(), one.unit(), one)).toList());
  }

  private LinePanel panel(String title, String label, PlottedMetric plotted) {
    var lines = new ArrayList<Line>();
    double from = Collections.min(sweep.values().positions().values());
    double to = Collections.max(sweep.values().positions().values());
    for (Cell cell : unswept.stream().filter(plotted::measured).toList()) {
      lines.add(Line.horizontal(unsweptStyle(cell), from, to, plotted.estimate(cell).value()));
    }
    for (Series series : sweep.series()) {
      Set<Cell> own = series.cells().keySet();
      ToDoubleFunction<Cell> x =
          cell -> sweep.values().position(requireNonNull(series.cells().get(cell)));
      if (showsLimits(plotted)) {
        Stream<DataPoint> limits =
            own.stream().map(cell -> new DataPoint(x.applyAsDouble(cell), limitRps(cell)));
        lines.add(
            new Line(LIMIT, limits.sorted(Comparator.comparingDouble(DataPoint::x)).toList()));
      }
      lines.add(plotted.line(style(series), own, x));
      // A family's line is grey, and each point on it has its own contender's colour.
      for (Cell cell : sweep.variable() ? Set.<Cell>of() : own) {
        Style style = style(series).withColour(focus.style(cell.contender()).colour());
        lines.add(plotted.line(style, List.of(cell), x));
      }
    }
    List<Double> figures =
        plotted.figures(Stream.concat(cells.stream(), unswept.stream()).toList());
    Axis y = plotted.axis(label, figures, Axis.Scale.FROM_ZERO);
    return new LinePanel(title, sweep.values().axis(), y, lines);
  }

  private List<LegendEntry> legend(List<PlottedMetric> metrics) {
    var legend = new ArrayList<LegendEntry>();
    sweep.series().forEach(series -> legend.add(new LegendEntry(series.label(), style(series))));
    unswept.forEach(cell -> legend.add(new LegendEntry(cell.contender(), unsweptStyle(cell))));
    if (metrics.stream().anyMatch(this::showsLimits)) {
      legend.add(new LegendEntry("limit in theory", LIMIT));
    }
    return legend;
  }

  private String extremes(PlottedMetric plotted) {
    String name = sweep.name();
    Function<Cell, String> withValue =
        cell -> cell.contender() + ", " + name + "=" + cell.point().variables().get(name);
    return plotted.extremes(cells, sweep.variable() ? withValue : Cell::contender);
  }

  private Style style(Series series) {
    int index = sweep.series().indexOf(series);
    Style style = sweep.variable() ? focus.style(series.label()) : Style.nthGrey(index);
    return sweep.values().numeric() ? style : style.withDash(Style.Dash.FAINT);
  }

  private Style unsweptStyle(Cell cell) {
    return focus.lineStyle(cell.contender()).withDash(Style.Dash.DASHED);
  }

  private String unsweptNote() {
    return unswept.isEmpty() ? "" : " Dashed levels are the contenders outside the sweep.";
  }

  /** Returns whether the metric is a rate, and the limits are near enough to share its scale. */
  private boolean showsLimits(PlottedMetric plotted) {
    double most =
        PlottedMetric.of(Metric.THROUGHPUT).figures(cells).stream().reduce(0.0, Math::max);
    List<Double> limits =
        cells.stream().map(SweepChart::limitRps).filter(Objects::nonNull).toList();
    return plotted.metric().unit() == Unit.PER_SECOND
        && !limits.isEmpty()
        && Collections.max(limits) <= ChartFocus.FAR_LIMIT * most;
  }

  private static @Nullable Double limitRps(Cell cell) {
    MeanLimit limit = cell.limit();
    return limit == null ? null : limit.rps();
  }
}
