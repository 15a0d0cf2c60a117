package cbench.reports.figures;

import static java.util.stream.Collectors.joining;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.LoadPoint;
import cbench.reports.charts.Axis;
import cbench.reports.charts.Chart;
import cbench.reports.charts.Panel.Bar;
import cbench.reports.charts.Panel.Row;
import cbench.reports.charts.Panel.RowPanel;
import cbench.reports.text.CellFormat;
import cbench.results.metrics.Metric;
import java.util.ArrayList;
import java.util.List;

/** Charts several metrics at one load point, as bars side by side. */
final class CostChart {
  private CostChart() {}

  static Chart resources(ChartFocus focus) {
    LoadPoint point = focus.point().atCapacity() ? focus.loadedPoint() : focus.point();
    Metric cpu = focus.point().atRest() ? Metric.OVERHEAD : Metric.CPU_PER_REQUEST;
    String guide =
        "A shorter bar is cheaper. Memory and threads cover the server's whole process tree.";
    List<Metric> metrics = List.of(cpu, Metric.MEMORY, Metric.THREADS, Metric.SWITCHES);
    return bars(focus, point, "What did it cost?", guide, metrics);
  }

  static Chart jobs(ChartFocus focus) {
    LoadPoint point = focus.loadedPoint();
    if (focus.at(point, Cell::answersEarly).isEmpty()) {
      return Chart.EMPTY;
    }
    String guide =
        "A server that answers on enqueue replies early, and its job time says when the work ended.";
    List<Metric> metrics = List.of(Metric.P50, Metric.JOB_P50, Metric.JOB_P99, Metric.BACKLOG);
    return bars(focus, point, "When was the work really done?", guide, metrics);
  }

  private static Chart bars(
      ChartFocus focus, LoadPoint point, String question, String guide, List<Metric> wanted) {
    List<PlottedMetric> metrics =
        wanted.stream()
            .map(PlottedMetric::of)
            .filter(metric -> !focus.at(point, metric::measured).isEmpty())
            .toList();
    List<Cell> cells = focus.at(point, cell -> metrics.stream().anyMatch(m -> m.measured(cell)));
    if (cells.size() < 2) {
      return Chart.EMPTY;
    }
    String extremes =
        metrics.stream().limit(2).map(m -> m.extremes(cells, Cell::contender)).collect(joining());
    return focus
        .chart(question, point.phrase())
        .withCaption(guide + extremes)
        .withWarnings(metrics.getFirst().warnings(cells, focus.at(point)))
        .withPanels(metrics.stream().map(metric -> panel(focus, cells, metric)).toList());
  }

  private static RowPanel panel(ChartFocus focus, List<Cell> cells, PlottedMetric plotted) {
    var rows = new ArrayList<Row>();
    for (Cell cell : cells) {
      var bar = new Bar(focus.style(cell.contender()), 0, plotted.estimate(cell).value(), "");
      String note = CellFormat.figure(cell, plotted.metric()).text();
      rows.add(new Row(cell.contender(), note, plotted.measured(cell) ? List.of(bar) : List.of()));
    }
    return new RowPanel(plotted.title(), Axis.fromZero(plotted.unit()), rows, null);
  }
}
