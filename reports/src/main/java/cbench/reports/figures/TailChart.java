package cbench.reports.figures;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.LoadPoint;
import cbench.reports.charts.Axis;
import cbench.reports.charts.Chart;
import cbench.reports.charts.Panel.DataPoint;
import cbench.reports.charts.Panel.Line;
import cbench.reports.charts.Panel.LinePanel;
import cbench.reports.page.English;
import cbench.reports.text.TableSection;
import cbench.results.metrics.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Charts latency by percentile, with a panel per kind of request, or else per load point. */
final class TailChart {
  private static final Axis PERCENTILES =
      new Axis(
          "percentile",
          Axis.Scale.FITTED,
          Map.of(
              nines(50), "50", 1.0, "90", 2.0, "99", 3.0, "99.9", 4.0, "99.99", 5.0, "99.999", 6.0,
              "99.9999"));

  private TailChart() {}

  static Chart of(ChartFocus focus) {
    LoadPoint main = focus.loadedPoint();
    if (main.atCapacity()) {
      return Chart.EMPTY;
    }
    List<String> claimed = focus.request() == null ? List.of() : List.of(focus.request());
    List<String> kinds = ChartFocus.thin(TableSection.kinds(focus.at(main)), 6, claimed);
    List<LoadPoint> points = List.of(main);
    var panels = new ArrayList<LinePanel>();
    kinds.forEach(kind -> panels.add(panel(focus, kind + " requests", main, kind)));
    if (kinds.isEmpty()) {
      points = focus.neighbours(3, point -> !point.atRest() && !point.atCapacity());
      points.forEach(
          point -> panels.add(panel(focus, English.capital(point.label()), point, null)));
    }
    panels.removeIf(panel -> panel.lines().stream().allMatch(line -> line.points().size() < 2));
    List<Cell> cells = focus.at(points);
    String request = kinds.isEmpty() ? null : focus.request();
    var tail = new PlottedMetric(TableSection.tail(focus.at(main), request), request);
    String where = kinds.isEmpty() ? "" : ", " + main.phrase();
    return focus
        .chart("How bad is the tail?", "latency by percentile, all rounds pooled" + where)
        .withCaption(
            "With a flat curve all requests take about as long, and with a steep one a few wait far longer. Each curve ends where fewer than ten requests lie beyond it."
                + tail.extremes(focus.at(main), Cell::description))
        .withWarnings(PlottedMetric.of(Metric.P99).warnings(cells))
        .withLegend(focus.legend(cells, focus::lineStyle))
        .withPanels(panels);
  }

  private static LinePanel panel(
      ChartFocus focus, String title, LoadPoint point, @Nullable String request) {
    var lines = new ArrayList<Line>();
    for (Cell cell : focus.at(point)) {
      var points = new ArrayList<DataPoint>();
      cell.pooled(request).curve().forEach((p, ms) -> points.add(new DataPoint(nines(p), ms)));
      lines.add(new Line(focus.lineStyle(cell.contender()), points));
    }
    // Equal axes share a scale. One contender is compared across loads, but several within each.
    String perLoad = (point.steady() ? "ms at " : "ms over the ") + point.loadLabel();
    Axis y = Axis.log(focus.contenders().size() == 1 ? "latency (ms)" : perLoad);
    return new LinePanel(title, PERCENTILES, y, lines);
  }

  /** Returns a percentile's number of nines: 1 for 90, and 2 for 99. */
  private static double nines(double percentile) {
    return -Math.log10(1 - percentile / 100);
  }
}
