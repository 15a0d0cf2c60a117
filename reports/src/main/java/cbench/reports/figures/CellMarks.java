package cbench.reports.figures;

import static java.util.Objects.requireNonNull;

import cbench.reports.analysis.Cell;
import cbench.reports.charts.Axis;
import cbench.reports.charts.Axis.Scale;
import cbench.reports.charts.Panel.Line;
import cbench.reports.charts.Panel.Spot;
import cbench.reports.charts.Pen;
import cbench.reports.page.English;
import cbench.reports.stats.Interval;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Unit;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A cell's figures as they stand in charts. */
final class CellMarks {
  private CellMarks() {}

  /** The same figure as in the tables, in the unit shown, with the interval over rounds. */
  static @Nullable Interval estimate(Cell cell, Metric metric, @Nullable String request) {
    Double figure = cell.figure(metric, request);
    if (figure == null) {
      return null;
    }
    Interval spread =
        Objects.requireNonNullElse(cell.spread(metric, request), Interval.exactly(figure));
    return new Interval(figure, spread.low(), spread.high()).times(metric.unit().shown(1));
  }

  static Line line(
      Pen pen,
      List<Cell> cells,
      ToDoubleFunction<Cell> x,
      Metric metric,
      @Nullable String request) {
    return new Line(
        pen,
        cells.stream()
            .map(
                cell ->
                    new Spot(
                        x.applyAsDouble(cell),
                        Objects.requireNonNullElse(
                            estimate(cell, metric, request), Interval.exactly(Double.NaN)),
                        !cell.mark(metric, request).isEmpty()))
            .sorted(Comparator.comparingDouble(Spot::x))
            .toList());
  }

  /** A log scale where the figures lie far apart, unless they are shares or may well be 0. */
  static Axis axis(String label, Metric metric, Stream<@Nullable Double> figures, Scale otherwise) {
    return Axis.suiting(
        label,
        metric.unit().symbol().equals("%") || metric == Metric.RECOVERY
            ? List.of()
            : figures.filter(Objects::nonNull).toList(),
        otherwise);
  }

  /** "median latency (ms)". */
  static String label(Metric metric) {
    return metric.label() + English.aside(metric.unit().symbol());
  }

  /** For a small panel, whose axis says the rest. */
  static String title(Metric metric) {
    return metric == Metric.SWITCHES ? "Context switches" : English.capital(metric.label());
  }

  static String unit(Metric metric) {
    return metric == Metric.SWITCHES
        ? "per request"
        : metric.unit() == Unit.COUNT ? "count" : metric.unit().symbol();
  }

  /** " Memory runs from 40 MB (a) to 90 MB (b).", or nothing without two figures. */
  static String extremes(
      List<Cell> cells, Metric metric, @Nullable String request, Function<Cell, String> name) {
    List<Cell> sorted =
        cells.stream()
            .filter(cell -> cell.figure(metric, request) != null)
            .sorted(
                Comparator.comparingDouble(cell -> requireNonNull(cell.figure(metric, request))))
            .toList();
    Function<Cell, String> text =
        cell -> cell.text(metric, request) + English.aside(name.apply(cell));
    return sorted.size() < 2
        ? ""
        : " "
            + English.capital(metric.label(request))
            + " runs from "
            + text.apply(sorted.getFirst())
            + " to "
            + text.apply(sorted.getLast())
            + ".";
  }

  /** Explains the intervals, where there are any. */
  static String intervals(List<Cell> cells) {
    return cells.stream().anyMatch(cell -> cell.rounds().size() > 1)
        ? " Upright lines are 95% intervals."
        : "";
  }

  /** What a reader must know where some of these cells lack answers or were held back. */
  static List<String> warnings(List<Cell> cells, Metric metric) {
    return warnings(cells, metric, null);
  }

  static List<String> warnings(List<Cell> cells, Metric metric, @Nullable String request) {
    List<Cell> timed = metric.isLatency() ? cells : List.of();
    return Stream.of(
            warning(
                timed,
                cell -> cell.pooled(request).counts().unanswered() > 0,
                "Latency is a lower bound (≥, hollow markers), as requests timed out or went unsent"),
            warning(
                timed,
                cell -> cell.pooled(request).counts().failed() > 0,
                "Latency leaves out failed requests"),
            warning(
                timed,
                cell -> cell.rounds().getFirst().resolutionMs() > 0,
                "Timed in whole milliseconds"),
            warning(
                metric.ofAnswers() ? cells : List.of(),
                Cell::answersEarly,
                "Answers before the work is done"),
            warning(
                cells,
                cell -> cell.flaw().filter(flaw -> flaw.flatters(metric)).isPresent(),
                "Flattered by work left undone"),
            warning(
                cells,
                cell -> cell.handicap().isPresent(),
                "Not warmed up, or slowed by other programs"),
            warning(cells, Cell::harnessBound, "Held back by the harness"),
            warning(
                cells,
                cell -> cell.openRounds(metric) > 0,
                metric == Metric.RECOVERY
                    ? "Not always recovered when the window ended, so drawn at a lower bound"
                    : "A lower bound (≥), as the harness gave out first"),
            Optional.of("At capacity, each contender runs at a rate of its own")
                .filter(
                    _ ->
                        metric != Metric.CAPACITY
                            && cells.stream().filter(cell -> cell.point().atCapacity()).count()
                                > 1))
        .flatMap(Optional::stream)
        .toList();
  }

  /** Names the contenders that a chart has to leave out. */
  static Stream<String> unmeasured(List<Cell> all, List<Cell> drawn) {
    Set<String> names = drawn.stream().map(Cell::contender).collect(Collectors.toSet());
    return warning(all, cell -> !names.contains(cell.contender()), "Could not be measured")
        .stream();
  }

  private static Optional<String> warning(List<Cell> cells, Predicate<Cell> test, String what) {
    List<Cell> found = cells.stream().filter(test).toList();
    return found.isEmpty() ? Optional.empty() : Optional.of(what + ": " + Cell.names(found));
  }
}
