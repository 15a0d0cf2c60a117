package cbench.reports.figures;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.LoadPoint;
import cbench.reports.charts.Axis;
import cbench.reports.charts.Axis.Scale;
import cbench.reports.charts.Chart;
import cbench.reports.charts.Panel.Line;
import cbench.reports.charts.Panel.Lines;
import cbench.reports.charts.Panel.Spot;
import cbench.reports.charts.Pen.Marker;
import cbench.reports.page.English;
import cbench.reports.text.TableSection;
import cbench.results.metrics.Metric;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Latency by percentile, a panel per kind of request or else per load. */
final class TailChart {
  private static final Axis PERCENTILES =
      new Axis(
          "percentile",
          Scale.FITTED,
          Map.of(
              nines(50), "50", 1.0, "90", 2.0, "99", 3.0, "99.9", 4.0, "99.99", 5.0, "99.999", 6.0,
              "99.9999"));

  private TailChart() {}

  static Optional<Chart> of(ChartFocus focus) {
    LoadPoint main = focus.loadedPoint();
    if (main.atCapacity()) {
      return Optional.empty();
    }
    List<String> kinds =
        ChartFocus.thin(
            TableSection.kinds(focus.at(main)),
            6,
            Optional.ofNullable(focus.request()).stream().toList());
    List<LoadPoint> points =
        kinds.isEmpty()
            ? focus.neighbours(3, point -> !point.atRest() && !point.atCapacity())
            : List.of(main);
    List<Lines> panels =
        (kinds.isEmpty()
                ? points.stream()
                    .map(point -> panel(focus, English.capital(point.label()), point, null))
                : kinds.stream().map(kind -> panel(focus, kind + " requests", main, kind)))
            .filter(panel -> panel.lines().stream().anyMatch(line -> line.spots().size() > 1))
            .toList();
    if (panels.isEmpty()) {
      return Optional.empty();
    }
    List<Cell> cells = points.stream().flatMap(point -> focus.at(point).stream()).toList();
    String request = kinds.isEmpty() ? null : focus.request();
    return Optional.of(
        new Chart(
            "How bad is the tail?",
            focus.subtitle(
                "latency by percentile, all rounds pooled"
                    + (kinds.isEmpty() ? "" : ", " + main.phrase())),
            "A flat curve treats all requests alike; a steep one makes a few wait far longer. Each ends where fewer than ten requests lie beyond it."
                + CellMarks.extremes(
                    focus.at(main),
                    TableSection.tail(focus.at(main), request),
                    request,
                    Cell::place),
            CellMarks.warnings(cells, Metric.P99),
            focus.legend(cells.stream(), pen -> pen.with(Marker.NONE)),
            panels));
  }

  private static Lines panel(
      ChartFocus focus, String title, LoadPoint point, @Nullable String request) {
    // Contenders are compared within a load, each on its own scale; a lone one across loads.
    var axis =
        new Axis(
            focus.contenders().size() == 1
                ? "latency (ms)"
                : (point.steady() ? "ms at " : "ms over the ") + point.loadLabel(),
            Scale.LOG);
    return new Lines(
        title,
        PERCENTILES,
        axis,
        focus.at(point).stream()
            .map(
                cell ->
                    new Line(
                        focus.pen(cell.contender()).with(Marker.NONE),
                        cell.pooled(request).curve().entrySet().stream()
                            .map(step -> new Spot(nines(step.getKey()), step.getValue()))
                            .toList()))
            .toList());
  }

  /** 90 gives 1, 99 gives 2. */
  private static double nines(double percentile) {
    return -Math.log10(1 - percentile / 100);
  }
}
