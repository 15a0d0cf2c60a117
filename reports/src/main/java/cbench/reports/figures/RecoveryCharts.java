package cbench.reports.figures;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.LoadPoint;
import cbench.reports.analysis.Ranking;
import cbench.reports.charts.Axis;
import cbench.reports.charts.Axis.Scale;
import cbench.reports.charts.Chart;
import cbench.reports.charts.Chart.LegendEntry;
import cbench.reports.charts.Panel.Line;
import cbench.reports.charts.Panel.Lines;
import cbench.reports.charts.Panel.Shade;
import cbench.reports.charts.Panel.Spot;
import cbench.reports.charts.Pen;
import cbench.reports.charts.Pen.Dash;
import cbench.reports.charts.Pen.Marker;
import cbench.reports.text.RecoveryText;
import cbench.results.Course.Disturbance;
import cbench.results.Measurement;
import cbench.results.Measurement.Moment;
import cbench.results.metrics.Metric;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** A window with bursts or stalls: its latency, its failures, and the time to recover. */
final class RecoveryCharts {
  private static final List<String> SHADES = List.of("#f5c98a", "#c5b8e6", "#a9d3e8", "#c9ced4");

  private RecoveryCharts() {}

  static Optional<Chart> latency(ChartFocus focus, LoadPoint point) {
    return TimeCharts.latency(focus, point)
        .map(
            chart ->
                marked(
                    chart.titled("Who survives, and how soon do they recover?"), focus.at(point)));
  }

  static Optional<Chart> failures(ChartFocus focus, LoadPoint point) {
    List<Cell> all = focus.at(point);
    List<Cell> cells = all.stream().filter(RecoveryCharts::failing).toList();
    if (cells.isEmpty()) {
      return Optional.empty();
    }
    List<Lines> panels =
        cells.stream()
            .map(
                cell ->
                    new Lines(
                        cell.contender(),
                        TimeCharts.TIME,
                        new Axis("not ok (req/s)", Scale.FROM_ZERO),
                        TimeCharts.rounds(cell)
                            .map(
                                m ->
                                    line(
                                        focus
                                            .pen(cell.contender())
                                            .with(Marker.NONE)
                                            .with(Dash.SOLID),
                                        m))
                            .toList()))
            .toList();
    List<Cell> whole =
        all.stream().filter(cell -> cell.pooled(null).counts().notOk() == 0).toList();
    return Optional.of(
        marked(
            new Chart(
                "When were requests lost?",
                focus.subtitle(
                    "requests without a correct answer "
                        + point.phrase()
                        + TimeCharts.eachRound(cells)),
                "Each request counts at the time when it was due, whether it failed, timed out or was never sent."
                    + (whole.isEmpty() ? "" : " None was lost by " + Cell.names(whole) + "."),
                CellMarks.warnings(cells, Metric.FAILED),
                List.of(),
                panels),
            all));
  }

  static Optional<Chart> recovery(ChartFocus focus, LoadPoint point) {
    return GapChart.of(
            focus,
            Ranking.sorted(focus.run(), point, Metric.RECOVERY, null),
            "From the end of a burst or stall until latency and failures were as before it; of several, the longest. A server that refuses requests recovers soon, so read it with the losses.")
        .map(chart -> chart.titled("How long does each take to recover?"));
  }

  /** Shades the bursts and stalls in every panel. */
  private static Chart marked(Chart chart, List<Cell> cells) {
    List<Disturbance> all = merged(RecoveryText.disturbances(cells));
    List<String> causes = all.stream().map(Disturbance::what).distinct().toList();
    Function<String, Pen> pen =
        cause -> Pen.shade(SHADES.get(causes.indexOf(cause) % SHADES.size()));
    List<Shade> shades =
        all.stream().map(one -> new Shade(pen.apply(one.what()), one.fromS(), one.toS())).toList();
    return new Chart(
        chart.title(),
        chart.subtitle(),
        chart.caption(),
        chart.warnings(),
        Stream.concat(
                chart.legend().stream(),
                causes.stream().map(cause -> new LegendEntry(cause, pen.apply(cause))))
            .toList(),
        chart.panels().stream()
            .map(Lines.class::cast)
            .map(panel -> new Lines(panel.title(), panel.x(), panel.y(), panel.lines(), shades))
            .toList());
  }

  /** Those that coincide become one, as two shades would mix into a colour that no legend has. */
  private static List<Disturbance> merged(List<Disturbance> all) {
    var bySpan = new LinkedHashMap<List<Double>, Disturbance>();
    for (Disturbance one : all) {
      bySpan.merge(
          List.of(one.fromS(), one.toS()),
          one,
          (a, b) -> new Disturbance(a.what() + " and " + b.what(), a.fromS(), a.toS(), null));
    }
    return List.copyOf(bySpan.values());
  }

  private static boolean failing(Cell cell) {
    return TimeCharts.rounds(cell)
        .flatMap(m -> m.timeline().stream())
        .anyMatch(moment -> moment.failed() != null && moment.failed() > 0);
  }

  /** A step for each slice, at its rate of failures. */
  private static Line line(Pen pen, Measurement m) {
    var spots = new ArrayList<Spot>();
    double from = 0;
    for (Moment moment : m.timeline()) {
      double to = moment.seconds();
      double rate =
          moment.failed() == null || to <= from ? Double.NaN : moment.failed() / (to - from);
      spots.add(new Spot(from, rate));
      spots.add(new Spot(to, rate));
      from = to;
    }
    return new Line(pen, spots);
  }
}
