package cbench.reports.figures;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.LoadPoint;
import cbench.reports.analysis.Ranking;
import cbench.reports.charts.Axis;
import cbench.reports.charts.Chart;
import cbench.reports.charts.Chart.LegendEntry;
import cbench.reports.charts.Panel.DataPoint;
import cbench.reports.charts.Panel.Line;
import cbench.reports.charts.Panel.LinePanel;
import cbench.reports.charts.Panel.Shade;
import cbench.reports.charts.Style;
import cbench.reports.text.RecoveryText;
import cbench.results.Course;
import cbench.results.Course.Disturbance;
import cbench.results.Measurement.Moment;
import cbench.results.metrics.Metric;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Gatherers;
import java.util.stream.Stream;

/** Charts a window with bursts or stalls: its latency, its failures, and the time to recover. */
final class RecoveryCharts {
  private static final List<String> SHADES = List.of("#f5c98a", "#c5b8e6", "#a9d3e8", "#c9ced4");

  private RecoveryCharts() {}

  static Chart latency(ChartFocus focus, LoadPoint point) {
    Chart chart = TimeCharts.latency(focus, point, "Who survives, and how soon do they recover?");
    return shadeBurstsAndStalls(chart, focus.at(point));
  }

  static Chart failures(ChartFocus focus, LoadPoint point) {
    List<Cell> cells = focus.at(point, RecoveryCharts::failing);
    Axis y = Axis.fromZero("not ok (req/s)");
    var panels = new ArrayList<LinePanel>();
    for (Cell cell : cells) {
      Style style = focus.lineStyle(cell.contender()).withDash(Style.Dash.SOLID);
      List<Line> lines = TimeCharts.timelines(cell).map(one -> failureRate(style, one)).toList();
      panels.add(new LinePanel(cell.contender(), TimeCharts.TIME, y, lines));
    }
    List<Cell> lossless = focus.at(point, cell -> cell.pooled(null).counts().notOk() == 0);
    String what = "requests without a correct answer " + point.phrase();
    Chart chart =
        focus
            .chart("When were requests lost?", what + TimeCharts.roundsShown(cells))
            .withCaption(
                "Each request counts at the time when it was due, whether it failed, timed out or was never sent."
                    + (lossless.isEmpty() ? "" : " None was lost by " + Cell.names(lossless) + "."))
            .withWarnings(PlottedMetric.of(Metric.FAILED).warnings(cells))
            .withPanels(panels);
    return shadeBurstsAndStalls(chart, focus.at(point));
  }

  static Chart goodput(ChartFocus focus, LoadPoint point) {
    Style attempts = Style.line(Style.GREY, Style.Dash.FAINT);
    List<Cell> cells = focus.at(point, cell -> traffic(cell).findAny().isPresent());
    var panels = new ArrayList<LinePanel>();
    for (Cell cell : cells) {
      Style answers = focus.lineStyle(cell.contender()).withDash(Style.Dash.SOLID);
      var lines = new ArrayList<Line>();
      traffic(cell).forEach(slices -> lines.add(rate(attempts, slices, Course.Traffic::attempts)));
      traffic(cell).forEach(slices -> lines.add(rate(answers, slices, Course.Traffic::answers)));
      panels.add(
          new LinePanel(cell.contender(), TimeCharts.TIME, Axis.fromZero("per second"), lines));
    }
    Chart chart =
        focus
            .chart(
                "Do the answers keep up with the attempts?",
                "attempts and correct answers " + point.phrase() + TimeCharts.roundsShown(cells))
            .withCaption(
                "The coloured line is goodput: the correct answers that reached a client in time. The grey line includes retries. A gap between them is work that was refused, or done for nobody.")
            .withLegend(
                List.of(
                    new LegendEntry("goodput", Style.line(Style.GREY, Style.Dash.SOLID)),
                    new LegendEntry("attempts", attempts)))
            .withPanels(panels);
    return shadeBurstsAndStalls(chart, focus.at(point));
  }

  static Chart waiting(ChartFocus focus, LoadPoint point) {
    List<Cell> cells = focus.at(point, cell -> traffic(cell).findAny().isPresent());
    var panels = new ArrayList<LinePanel>();
    for (Cell cell : cells) {
      Style style = focus.lineStyle(cell.contender()).withDash(Style.Dash.SOLID);
      List<Line> lines =
          traffic(cell)
              .map(
                  slices ->
                      new Line(
                          style,
                          slices.stream()
                              .map(one -> new DataPoint(one.seconds(), (double) one.waiting()))
                              .toList()))
              .toList();
      panels.add(
          new LinePanel(cell.contender(), TimeCharts.TIME, Axis.fromZero("requests"), lines));
    }
    Chart chart =
        focus
            .chart(
                "Does the queue drain?",
                "requests whose clients are waiting "
                    + point.phrase()
                    + TimeCharts.roundsShown(cells))
            .withCaption(
                "A request leaves this count when its client gives up, although the server may still hold it. A line that stays high and level is a queue that only the timeout bounds.")
            .withPanels(panels);
    return shadeBurstsAndStalls(chart, focus.at(point));
  }

  static Chart recovery(ChartFocus focus, LoadPoint point) {
    Ranking ranking = Ranking.sorted(focus.run(), point, Metric.RECOVERY, null);
    String caption =
        "The time runs from the end of a burst or stall until latency and failures were as before it. If there are several, the longest counts. A server that refuses requests recovers soon, so look at its losses too.";
    return GapChart.of(focus, ranking, caption).withTitle("How long does each take to recover?");
  }

  private static Chart shadeBurstsAndStalls(Chart chart, List<Cell> cells) {
    // Those that coincide share a shade, as two would mix into a colour that the legend lacks.
    var causeBySpan = new LinkedHashMap<List<Double>, String>();
    for (Disturbance one : RecoveryText.disturbances(cells)) {
      causeBySpan.merge(List.of(one.fromS(), one.toS()), one.what(), (a, b) -> a + " and " + b);
    }
    List<String> causes = causeBySpan.values().stream().distinct().toList();
    Function<String, Style> style =
        what -> Style.shade(SHADES.get(causes.indexOf(what) % SHADES.size()));
    var legend = new ArrayList<>(chart.legend());
    causes.forEach(cause -> legend.add(new LegendEntry(cause, style.apply(cause))));
    var shades = new ArrayList<Shade>();
    causeBySpan.forEach(
        (span, cause) -> shades.add(new Shade(style.apply(cause), span.get(0), span.get(1))));
    List<LinePanel> panels =
        chart.panels().stream()
            .map(LinePanel.class::cast)
            .map(panel -> new LinePanel(panel.title(), panel.x(), panel.y(), panel.lines(), shades))
            .toList();
    return chart.withLegend(legend).withPanels(panels);
  }

  /** Returns the traffic of the rounds that are drawn. */
  private static Stream<List<Course.Traffic>> traffic(Cell cell) {
    return cell.rounds().stream()
        .limit(TimeCharts.MOST_ROUNDS)
        .flatMap(round -> Stream.ofNullable(round.course()))
        .flatMap(course -> Stream.ofNullable(course.traffic()))
        .filter(slices -> !slices.isEmpty());
  }

  /**
   * Returns a count per second. Slices are joined to about a quarter of a second, or chance would
   * hide it.
   */
  private static Line rate(
      Style style, List<Course.Traffic> slices, ToLongFunction<Course.Traffic> count) {
    double each = slices.getFirst().seconds();
    var points = new ArrayList<DataPoint>();
    for (List<Course.Traffic> joined :
        slices.stream()
            .gather(Gatherers.windowFixed(Math.max(1, (int) Math.round(0.25 / each))))
            .toList()) {
      double seconds = each * joined.size();
      points.add(
          new DataPoint(
              joined.getLast().seconds() - seconds / 2,
              joined.stream().mapToLong(count).sum() / seconds));
    }
    return new Line(style, points);
  }

  private static boolean failing(Cell cell) {
    Stream<Moment> moments = TimeCharts.timelines(cell).flatMap(List::stream);
    return moments.anyMatch(moment -> moment.failed() != null && moment.failed() > 0);
  }

  /** Returns a line with a step for each slice of the timeline, at its failures per second. */
  private static Line failureRate(Style style, List<Moment> timeline) {
    var points = new ArrayList<DataPoint>();
    double from = 0;
    for (Moment moment : timeline) {
      double to = moment.seconds();
      Double rate = moment.failed() == null || to <= from ? null : moment.failed() / (to - from);
      points.add(new DataPoint(from, rate));
      points.add(new DataPoint(to, rate));
      from = to;
    }
    return new Line(style, points);
  }
}
