package cbench.reports.figures;

import static java.util.Objects.requireNonNull;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.LoadPoint;
import cbench.reports.analysis.MeasuredRun;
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
import cbench.reports.text.CapacityText;
import cbench.reports.text.TableSection;
import cbench.results.Capacity.Probe;
import cbench.results.LatencyTarget;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Unit;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** What the searches found, and the probes that they took. */
final class CapacityCharts {
  private static final Pen TARGET = new Pen("#1c2530", Marker.NONE, Dash.DASHED);
  private static final Pen MET = new Pen(Pen.GREY, Marker.CIRCLE, Dash.NONE);
  private static final Pen MISSED = MET.with(Marker.CROSS);
  private static final Pen SERVED = Pen.shade("#b9d8c5");

  private CapacityCharts() {}

  static Optional<Chart> found(ChartFocus focus, LoadPoint point) {
    MeasuredRun run = focus.run();
    Ranking ranking = Ranking.sorted(run, point, Metric.CAPACITY, null);
    return GapChart.of(
            focus, ranking, CapacityText.definition(run) + CapacityText.confirmation(ranking.all()))
        .map(chart -> chart.titled("How much can each serve?"));
  }

  static Optional<Chart> probes(ChartFocus focus, LoadPoint point) {
    MeasuredRun run = focus.run();
    LatencyTarget target = run.results().design().capacity();
    List<Cell> cells =
        focus.at(point).stream().filter(cell -> timed(cell).findAny().isPresent()).toList();
    if (target == null || cells.isEmpty()) {
      return Optional.empty();
    }
    List<Double> rates = cells.stream().flatMap(CapacityCharts::timed).map(Probe::rate).toList();
    List<Double> found =
        cells.stream().map(CapacityCharts::capacity).filter(rps -> rps > 0).toList();
    Axis x = Axis.suiting("offered (req/s)", found, Scale.FROM_ZERO);
    var y = new Axis(TableSection.brief(run.targetMetric()) + " (ms)", Scale.LOG);
    double from = x.scale() == Scale.LOG ? Collections.min(rates) : 0;
    var level =
        new Line(
            TARGET,
            List.of(
                new Spot(from, target.atMostMs()),
                new Spot(Collections.max(rates), target.atMostMs())));
    List<Lines> panels =
        cells.stream()
            .map(
                cell -> {
                  String colour = focus.pen(cell.contender()).colour();

                  return new Lines(
                      cell.contender(),
                      x,
                      y,
                      List.of(
                          level,
                          spots(MET.in(colour), cell, true),
                          spots(MISSED.in(colour), cell, false)),
                      List.of(new Shade(SERVED, 0, capacity(cell))));
                })
            .toList();
    boolean untimed =
        cells.stream().flatMap(CapacityText::probes).anyMatch(probe -> probe.latencyMs() == null);
    return Optional.of(
        new Chart(
            "Where does it miss the target?",
            focus.subtitle(
                run.targetMetric().label() + " of every probe, all rounds" + point.variant()),
            "A steep climb is a hard limit; after a gentle one, a looser target would buy more capacity. A cross under the line missed for failures or a growing backlog."
                + (untimed ? " Probes that timed no request are left out." : ""),
            List.of(),
            List.of(
                new LegendEntry("met the target", MET),
                new LegendEntry("missed it", MISSED),
                new LegendEntry("target: " + Unit.MILLISECONDS.exact(target.atMostMs()), TARGET),
                new LegendEntry("up to the capacity", SERVED)),
            panels));
  }

  private static double capacity(Cell cell) {
    return Objects.requireNonNullElse(cell.figure(Metric.CAPACITY, null), 0.0);
  }

  private static Line spots(Pen pen, Cell cell, boolean met) {
    return new Line(
        pen,
        timed(cell)
            .filter(probe -> (probe.missed() == null) == met)
            .map(probe -> new Spot(probe.rate(), requireNonNull(probe.latencyMs())))
            .toList());
  }

  private static Stream<Probe> timed(Cell cell) {
    return CapacityText.probes(cell).filter(probe -> probe.latencyMs() != null);
  }
}
