package cbench.reports.figures;

import static java.util.Objects.requireNonNull;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.LoadPoint;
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
import cbench.results.Measurement;
import cbench.results.Measurement.Moment;
import cbench.results.metrics.Histograms;
import cbench.results.metrics.Metric;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Latency and memory through the measured window, a line per round. */
final class TimeCharts {
  static final Axis TIME = new Axis("time in the window (s)", Scale.FROM_ZERO);
  private static final int MOST_ROUNDS = 5;

  /** Less growth than this, in MB, is a JVM settling and gets no chart unless a claim asks. */
  private static final double NOTABLE_GROWTH = 20;

  /** Fewer samples cannot tell a climb from a step. */
  private static final int LEAST_SAMPLES = 5;

  private TimeCharts() {}

  static Optional<Chart> latency(ChartFocus focus, LoadPoint point) {
    List<Cell> cells =
        focus.at(point).stream()
            .filter(
                cell ->
                    moments(cell).filter(moment -> moment.maxMs() != null).count()
                        > cell.rounds().size())
            .toList();
    if (cells.isEmpty()) {
      return Optional.empty();
    }
    boolean p99 =
        cells.stream()
            .flatMap(TimeCharts::moments)
            .allMatch(
                moment -> moment.count() == 0 || Histograms.resolves((double) moment.count(), 99));
    List<Lines> panels =
        cells.stream()
            .map(
                cell -> {
                  Pen pen = focus.pen(cell.contender()).with(Marker.NONE);
                  return new Lines(
                      cell.contender(),
                      TIME,
                      new Axis("latency (ms)", Scale.LOG),
                      Stream.concat(
                              rounds(cell)
                                  .map(
                                      m ->
                                          line(
                                              pen.with(Dash.FAINT),
                                              m.timeline(),
                                              p99 ? Moment::p99Ms : Moment::maxMs)),
                              rounds(cell)
                                  .map(
                                      m ->
                                          line(
                                              pen.with(Dash.SOLID),
                                              m.timeline(),
                                              moment ->
                                                  Histograms.resolves((double) moment.count(), 50)
                                                      ? moment.p50Ms()
                                                      : null)))
                          .toList());
                })
            .toList();
    var grey = new Pen(Pen.GREY, Marker.NONE, Dash.SOLID);
    return Optional.of(
        new Chart(
            "Was it steady, and did it recover?",
            focus.subtitle("latency over time " + point.phrase() + eachRound(cells)),
            "Level lines are a steady state, a climb is a queue that keeps growing, and a spike is a stall. A request counts at the time when it was due, and a line breaks where too few were.",
            CellMarks.warnings(cells, Metric.P50),
            List.of(
                new LegendEntry("median", grey),
                new LegendEntry(p99 ? "p99" : "slowest request", grey.with(Dash.FAINT))),
            panels));
  }

  static Optional<Chart> memory(ChartFocus focus) {
    List<Cell> cells =
        focus.at(focus.point()).stream()
            .filter(cell -> rounds(cell).allMatch(m -> memorySamples(m).size() >= LEAST_SAMPLES))
            .toList();
    boolean asked = focus.metric() == Metric.MEMORY_GROWTH;
    if (cells.stream()
        .noneMatch(
            cell ->
                asked
                    || requireNonNull(cell.figure(Metric.MEMORY_GROWTH, null)) >= NOTABLE_GROWTH)) {
      return Optional.empty();
    }
    List<Line> lines =
        cells.stream()
            .flatMap(
                cell ->
                    rounds(cell)
                        .map(
                            m ->
                                line(
                                    focus.pen(cell.contender()).with(Marker.NONE),
                                    memorySamples(m),
                                    Moment::privateMb)))
            .toList();
    return Optional.of(
        new Chart(
            "Does memory keep growing?",
            focus.subtitle(
                "the server's private memory " + focus.point().phrase() + eachRound(cells)),
            "A line that climbs to the end is memory that was not given back."
                + CellMarks.extremes(cells, Metric.MEMORY_GROWTH, null, Cell::contender),
            CellMarks.warnings(cells, Metric.MEMORY_GROWTH),
            focus.legend(cells.stream(), pen -> pen.with(Marker.NONE)),
            List.of(new Lines("", TIME, new Axis("private memory (MB)", Scale.FROM_ZERO), lines))));
  }

  private static List<Moment> memorySamples(Measurement m) {
    return m.timeline().stream().filter(moment -> moment.privateMb() != null).toList();
  }

  private static Line line(
      Pen pen, List<Moment> timeline, Function<Moment, @Nullable Double> value) {
    return new Line(
        pen,
        timeline.stream()
            .map(
                moment ->
                    new Spot(
                        moment.seconds(),
                        Objects.requireNonNullElse(value.apply(moment), Double.NaN)))
            .toList());
  }

  static String eachRound(List<Cell> cells) {
    return cells.stream().anyMatch(cell -> cell.rounds().size() > MOST_ROUNDS)
        ? ", the first " + MOST_ROUNDS + " rounds"
        : ", a line per round";
  }

  static Stream<Measurement> rounds(Cell cell) {
    return cell.rounds().stream().limit(MOST_ROUNDS);
  }

  private static Stream<Moment> moments(Cell cell) {
    return cell.rounds().stream().flatMap(m -> m.timeline().stream());
  }
}
