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
import cbench.reports.text.CapacityText;
import cbench.reports.text.TableSection;
import cbench.results.Capacity.Probe;
import cbench.results.LatencyTarget;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Unit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Charts the capacities that the searches found, and the probes that they took. */
final class CapacityCharts {
  private static final Style TARGET = Style.line(Style.BLACK, Style.Dash.DASHED);
  private static final Style MET = new Style(Style.GREY, Style.Marker.CIRCLE, Style.Dash.NONE);
  private static final Style MISSED = MET.withMarker(Style.Marker.CROSS);
  private static final Style SERVED = Style.shade("#b9d8c5");

  private CapacityCharts() {}

  static Chart capacity(ChartFocus focus, LoadPoint point) {
    Ranking ranking = Ranking.sorted(focus.run(), point, Metric.CAPACITY, null);
    String caption =
        CapacityText.definition(focus.run()) + CapacityText.confirmation(ranking.all());
    return GapChart.of(focus, ranking, caption).withTitle("How much can each serve?");
  }

  static Chart probes(ChartFocus focus, LoadPoint point) {
    LatencyTarget target = focus.run().results().design().capacity();
    List<Cell> cells = focus.at(point, cell -> timed(cell).findAny().isPresent());
    if (target == null || cells.isEmpty()) {
      return Chart.EMPTY;
    }
    Metric metric = focus.run().targetMetric();
    List<Double> rates = cells.stream().flatMap(CapacityCharts::timed).map(Probe::rate).toList();
    List<Double> found = cells.stream().map(CapacityCharts::found).filter(rps -> rps > 0).toList();
    Axis x = Axis.logIfFarApart("offered (req/s)", found, Axis.Scale.FROM_ZERO);
    Axis y = Axis.log(TableSection.brief(metric) + " (ms)");
    double from = x.scale() == Axis.Scale.LOG ? Collections.min(rates) : 0;
    Line level = Line.horizontal(TARGET, from, Collections.max(rates), target.atMostMs());
    var panels = new ArrayList<LinePanel>();
    for (Cell cell : cells) {
      String colour = focus.style(cell.contender()).colour();
      Line met = new Line(MET.withColour(colour), points(cell, true));
      Line missed = new Line(MISSED.withColour(colour), points(cell, false));
      List<Shade> served = List.of(new Shade(SERVED, 0, found(cell)));
      panels.add(new LinePanel(cell.contender(), x, y, List.of(level, met, missed), served));
    }
    boolean untimed =
        cells.stream().flatMap(CapacityText::probes).anyMatch(probe -> probe.latencyMs() == null);
    String plotted = metric.label() + " of every probe, all rounds" + point.variant();
    return focus
        .chart("Where does it miss the target?", plotted)
        .withCaption(
            "A steep climb shows a hard limit. Where the climb is gentle, a looser target would allow a higher rate. A cross under the line is a probe that missed because of failures or a growing backlog."
                + (untimed ? " Probes that timed no request are left out." : ""))
        .withLegend(
            List.of(
                new LegendEntry("met the target", MET),
                new LegendEntry("missed it", MISSED),
                new LegendEntry("target: " + Unit.MILLISECONDS.exact(target.atMostMs()), TARGET),
                new LegendEntry("up to the capacity", SERVED)))
        .withPanels(panels);
  }

  private static double found(Cell cell) {
    return Objects.requireNonNullElse(cell.figure(Metric.CAPACITY, null), 0.0);
  }

  private static List<DataPoint> points(Cell cell, boolean met) {
    Stream<Probe> probes = timed(cell).filter(probe -> (probe.missed() == null) == met);
    return probes.map(probe -> new DataPoint(probe.rate(), probe.latencyMs())).toList();
  }

  private static Stream<Probe> timed(Cell cell) {
    return CapacityText.probes(cell).filter(probe -> probe.latencyMs() != null);
  }
}
