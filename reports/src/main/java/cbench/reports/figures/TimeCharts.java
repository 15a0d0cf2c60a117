package cbench.reports.figures;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.LoadPoint;
import cbench.reports.charts.Axis;
import cbench.reports.charts.Chart;
import cbench.reports.charts.Chart.LegendEntry;
import cbench.reports.charts.Panel.DataPoint;
import cbench.reports.charts.Panel.Line;
import cbench.reports.charts.Panel.LinePanel;
import cbench.reports.charts.Style;
import cbench.reports.charts.Style.Dash;
import cbench.results.Measurement.Moment;
import cbench.results.metrics.Histograms;
import cbench.results.metrics.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Charts latency and memory through the measured window, with a line per round. */
final class TimeCharts {
  static final Axis TIME = Axis.fromZero("time in the window (s)");
  static final int MOST_ROUNDS = 5;

  /** Less growth than this is a JVM settling, and gets no chart unless a claim is about it. */
  private static final double NOTABLE_GROWTH_MB = 20;

  /** Fewer readings of memory cannot tell a climb from a step. */
  private static final int LEAST_READINGS = 5;

  private TimeCharts() {}

  static Chart steadiness(ChartFocus focus) {
    LoadPoint point = focus.loadedPoint();
    return point.atCapacity() || focus.run().hasBurstOrStall(point)
        ? Chart.EMPTY
        : latency(focus, point, "Was it steady, and did it recover?");
  }

  static Chart latency(ChartFocus focus, LoadPoint point, String question) {
    List<Cell> cells = focus.at(point, TimeCharts::hasLatencyOverTime);
    Stream<Moment> moments = cells.stream().flatMap(TimeCharts::moments);
    boolean p99 = moments.allMatch(moment -> moment.count() == 0 || resolves(moment, 99));
    Function<Moment, @Nullable Double> tail = p99 ? Moment::p99Ms : Moment::maxMs;
    Function<Moment, @Nullable Double> median = one -> resolves(one, 50) ? one.p50Ms() : null;
    var panels = new ArrayList<LinePanel>();
    for (Cell cell : cells) {
      String colour = focus.style(cell.contender()).colour();
      var lines = new ArrayList<Line>();
      timelines(cell).forEach(one -> lines.add(line(Style.line(colour, Dash.FAINT), one, tail)));
      timelines(cell).forEach(one -> lines.add(line(Style.line(colour, Dash.SOLID), one, median)));
      panels.add(new LinePanel(cell.contender(), TIME, Axis.log("latency (ms)"), lines));
    }
    return focus
        .chart(question, "latency over time " + point.phrase() + roundsShown(cells))
        .withCaption(
            "Level lines are a steady state, a climb is a queue that keeps growing, and a spike is a stall. A request counts at the time when it was due, and a line breaks where too few requests were due.")
        .withWarnings(PlottedMetric.of(Metric.P50).warnings(cells))
        .withLegend(
            List.of(
                new LegendEntry("median", Style.line(Style.GREY, Dash.SOLID)),
                new LegendEntry(
                    p99 ? "p99" : "slowest request", Style.line(Style.GREY, Dash.FAINT))))
        .withPanels(panels);
  }

  static Chart memory(ChartFocus focus) {
    LoadPoint point = focus.point();
    List<Cell> cells =
        focus.at(point, cell -> memoryReadings(cell).allMatch(one -> one.size() >= LEAST_READINGS));
    var growth = PlottedMetric.of(Metric.MEMORY_GROWTH);
    boolean notable = growth.figures(cells).stream().anyMatch(mb -> mb >= NOTABLE_GROWTH_MB);
    if (cells.isEmpty() || (!notable && focus.metric() != Metric.MEMORY_GROWTH)) {
      return Chart.EMPTY;
    }
    var lines = new ArrayList<Line>();
    for (Cell cell : cells) {
      Style style = focus.lineStyle(cell.contender());
      memoryReadings(cell).forEach(one -> lines.add(line(style, one, Moment::privateMb)));
    }
    String what = "the server's private memory " + point.phrase() + roundsShown(cells);
    String extremes = growth.extremes(cells, Cell::contender);
    return focus
        .chart("Does memory keep growing?", what)
        .withCaption("A line that climbs to the end is memory that was not given back." + extremes)
        .withWarnings(growth.warnings(cells))
        .withLegend(focus.legend(cells, focus::lineStyle))
        .withPanels(List.of(new LinePanel("", TIME, Axis.fromZero("private memory (MB)"), lines)));
  }

  /** Returns the end of a subtitle, which says which rounds are drawn. */
  static String roundsShown(List<Cell> cells) {
    boolean more = cells.stream().anyMatch(cell -> cell.rounds().size() > MOST_ROUNDS);
    return more ? ", the first " + MOST_ROUNDS + " rounds" : ", a line per round";
  }

  /** Returns the timelines of the rounds that are drawn. */
  static Stream<List<Moment>> timelines(Cell cell) {
    return cell.rounds().stream().limit(MOST_ROUNDS).map(round -> round.timeline());
  }

  private static Stream<List<Moment>> memoryReadings(Cell cell) {
    return timelines(cell).map(all -> all.stream().filter(one -> one.privateMb() != null).toList());
  }

  private static boolean hasLatencyOverTime(Cell cell) {
    return moments(cell).filter(moment -> moment.maxMs() != null).count() > cell.rounds().size();
  }

  private static Stream<Moment> moments(Cell cell) {
    return cell.rounds().stream().flatMap(round -> round.timeline().stream());
  }

  private static boolean resolves(Moment moment, double percentile) {
    return Histograms.resolves((double) moment.count(), percentile);
  }

  private static Line line(
      Style style, List<Moment> timeline, Function<Moment, @Nullable Double> y) {
    return new Line(
        style, timeline.stream().map(one -> new DataPoint(one.seconds(), y.apply(one))).toList());
  }
}
