package cbench.reports.figures;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import cbench.reports.analysis.Cell;
import cbench.reports.charts.Axis;
import cbench.reports.charts.Axis.Scale;
import cbench.reports.charts.Panel.DataPoint;
import cbench.reports.charts.Panel.Line;
import cbench.reports.charts.Style;
import cbench.reports.page.English;
import cbench.reports.stats.Interval;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Unit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Reads one metric from cells for a chart's marks, axes and caption.
 *
 * @param request the kind of request that is read, or null for all of them
 */
record PlottedMetric(Metric metric, @Nullable String request) {
  static PlottedMetric of(Metric metric) {
    return new PlottedMetric(metric, null);
  }

  @Nullable Double figure(Cell cell) {
    return cell.figure(metric, request);
  }

  List<Double> figures(List<Cell> cells) {
    return cells.stream().map(this::figure).filter(Objects::nonNull).toList();
  }

  boolean measured(Cell cell) {
    return figure(cell) != null;
  }

  /** Returns the tables' figure with its interval, in the unit shown, or NaN if it is missing. */
  Interval estimate(Cell cell) {
    Double figure = figure(cell);
    if (figure == null) {
      return Interval.exactly(Double.NaN);
    }
    Interval spread = requireNonNullElse(cell.spread(metric, request), Interval.exactly(figure));
    return new Interval(figure, spread.low(), spread.high()).times(metric.unit().shown(1));
  }

  /** Returns a line through the cells' estimates, from the lowest x to the highest. */
  Line line(Style style, Collection<Cell> cells, ToDoubleFunction<Cell> x) {
    var points = new ArrayList<DataPoint>();
    for (Cell cell : cells) {
      boolean lowerBound = !cell.mark(metric, request).isEmpty();
      points.add(new DataPoint(x.applyAsDouble(cell), estimate(cell), lowerBound));
    }
    points.sort(Comparator.comparingDouble(DataPoint::x));
    return new Line(style, points);
  }

  /** Chooses a log scale for figures that lie far apart, unless they are shares or may be 0. */
  Axis axis(String label, List<Double> figures, Scale otherwise) {
    boolean linear = metric.unit().symbol().equals("%") || metric == Metric.RECOVERY;
    return Axis.logIfFarApart(label, linear ? List.of() : figures, otherwise);
  }

  /** Returns an axis label such as "median latency (ms)". */
  String labelWithUnit() {
    return metric.label() + English.aside(metric.unit().symbol());
  }

  /** Returns a title for a small panel, whose axis is labelled with {@link #unit} alone. */
  String title() {
    return metric == Metric.SWITCHES ? "Context switches" : English.capital(metric.label());
  }

  String unit() {
    String symbol = metric.unit() == Unit.COUNT ? "count" : metric.unit().symbol();
    return metric == Metric.SWITCHES ? "per request" : symbol;
  }

  /** Returns " Memory runs from 40 MB (a) to 90 MB (b).", or "" without two figures. */
  String extremes(List<Cell> cells, Function<Cell, String> name) {
    Comparator<Cell> order = Comparator.comparingDouble(cell -> requireNonNull(figure(cell)));
    List<Cell> sorted = cells.stream().filter(this::measured).sorted(order).toList();
    if (sorted.size() < 2) {
      return "";
    }
    Function<Cell, String> text =
        cell -> cell.text(metric, request) + English.aside(name.apply(cell));
    String range = text.apply(sorted.getFirst()) + " to " + text.apply(sorted.getLast());
    return " " + English.capital(metric.label(request)) + " runs from " + range + ".";
  }

  /** Returns a sentence that explains the intervals, or "" if there are none. */
  static String intervalNote(List<Cell> cells) {
    boolean repeated = cells.stream().anyMatch(cell -> cell.rounds().size() > 1);
    return repeated ? " Upright lines are 95% intervals." : "";
  }

  /** Returns what a reader must know where some of these cells lack answers or were held back. */
  List<String> warnings(List<Cell> cells) {
    var rules = new LinkedHashMap<String, Predicate<Cell>>();
    if (metric.isLatency()) {
      rules.put(
          "Latency is a lower bound (≥, hollow markers), as requests timed out or went unsent",
          cell -> cell.pooled(request).counts().unanswered() > 0);
      rules.put(
          "Latency leaves out failed requests", cell -> cell.pooled(request).counts().failed() > 0);
      rules.put("Timed in whole milliseconds", cell -> cell.rounds().getFirst().resolutionMs() > 0);
    }
    rules.put("Answers before the work is done", cell -> metric.ofAnswers() && cell.answersEarly());
    rules.put(
        "Flattered by work left undone",
        cell -> cell.flaw().filter(flaw -> flaw.flatters(metric)).isPresent());
    rules.put("Not warmed up, or slowed by other programs", cell -> cell.handicap().isPresent());
    rules.put("Held back by the harness", Cell::harnessBound);
    rules.put(
        metric == Metric.RECOVERY
            ? "Not always recovered when the window ended, so drawn at a lower bound"
            : "A lower bound (≥), as the harness gave out first",
        cell -> cell.openRounds(metric) > 0);
    var warnings = new ArrayList<String>();
    rules.forEach((text, applies) -> warn(warnings, text, cells.stream().filter(applies).toList()));
    long atCapacity = cells.stream().filter(cell -> cell.point().atCapacity()).count();
    if (metric != Metric.CAPACITY && atCapacity > 1) {
      warnings.add("At capacity, each contender runs at a rate of its own");
    }
    return warnings;
  }

  /** Returns the warnings for the drawn cells, and names the contenders that are left out. */
  List<String> warnings(List<Cell> drawn, List<Cell> all) {
    List<String> names = drawn.stream().map(Cell::contender).toList();
    List<Cell> missing = all.stream().filter(cell -> !names.contains(cell.contender())).toList();
    var warnings = new ArrayList<>(warnings(drawn));
    warn(warnings, "Could not be measured", missing);
    return warnings;
  }

  private static void warn(List<String> warnings, String text, List<Cell> cells) {
    if (!cells.isEmpty()) {
      warnings.add(text + ": " + Cell.names(cells));
    }
  }
}
