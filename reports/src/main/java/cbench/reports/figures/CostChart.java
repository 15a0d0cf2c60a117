package cbench.reports.figures;

import static java.util.stream.Collectors.joining;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.LoadPoint;
import cbench.reports.charts.Axis;
import cbench.reports.charts.Axis.Scale;
import cbench.reports.charts.Chart;
import cbench.reports.charts.Panel.Bar;
import cbench.reports.charts.Panel.Row;
import cbench.reports.charts.Panel.Rows;
import cbench.reports.stats.Interval;
import cbench.reports.text.CellFormat;
import cbench.results.metrics.Metric;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Several metrics at one point, as bars side by side. */
final class CostChart {
  private CostChart() {}

  static Optional<Chart> resources(ChartFocus focus) {
    Metric cpu = focus.point().atRest() ? Metric.OVERHEAD : Metric.CPU_PER_REQUEST;
    return bars(
        focus,
        focus.point().atCapacity() ? focus.loadedPoint() : focus.point(),
        "What did it cost?",
        "Shorter is cheaper. Memory and threads cover the server's whole process tree.",
        List.of(cpu, Metric.MEMORY, Metric.THREADS, Metric.SWITCHES));
  }

  static Optional<Chart> jobs(ChartFocus focus) {
    LoadPoint point = focus.loadedPoint();
    return focus.at(point).stream().noneMatch(Cell::answersEarly)
        ? Optional.empty()
        : bars(
            focus,
            point,
            "When was the work really done?",
            "A server that answers on enqueue replies early, and its job time says when the work ended.",
            List.of(Metric.P50, Metric.JOB_P50, Metric.JOB_P99, Metric.BACKLOG));
  }

  private static Optional<Chart> bars(
      ChartFocus focus, LoadPoint point, String title, String reading, List<Metric> wanted) {
    List<Cell> cells =
        focus.at(point).stream()
            .filter(cell -> wanted.stream().anyMatch(metric -> cell.figure(metric, null) != null))
            .toList();
    List<Metric> metrics =
        wanted.stream()
            .filter(metric -> cells.stream().anyMatch(cell -> cell.figure(metric, null) != null))
            .toList();
    if (metrics.isEmpty() || cells.size() < 2) {
      return Optional.empty();
    }
    List<Rows> panels =
        metrics.stream()
            .map(
                metric ->
                    new Rows(
                        CellMarks.title(metric),
                        new Axis(CellMarks.unit(metric), Scale.FROM_ZERO),
                        cells.stream().map(cell -> row(focus, cell, metric)).toList(),
                        null))
            .toList();
    String extremes =
        metrics.stream()
            .limit(2)
            .map(metric -> CellMarks.extremes(cells, metric, null, Cell::contender))
            .collect(joining());
    return Optional.of(
        new Chart(
            title,
            focus.subtitle(point.phrase()),
            reading + extremes,
            Stream.concat(
                    CellMarks.warnings(cells, metrics.getFirst()).stream(),
                    CellMarks.unmeasured(focus.at(point), cells))
                .toList(),
            List.of(),
            panels));
  }

  private static Row row(ChartFocus focus, Cell cell, Metric metric) {
    Interval estimate = CellMarks.estimate(cell, metric, null);
    return new Row(
        cell.contender(),
        CellFormat.figure(cell, metric).text(),
        estimate == null
            ? List.of()
            : List.of(new Bar(focus.pen(cell.contender()), 0, estimate.value(), "")));
  }
}
