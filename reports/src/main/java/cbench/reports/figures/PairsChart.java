package cbench.reports.figures;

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
import cbench.reports.gate.GateCheck;
import cbench.reports.gate.GateCheckPlanner;
import cbench.reports.page.English;
import cbench.reports.stats.Interval;
import cbench.results.Gate;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Metric.Better;
import cbench.results.metrics.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;

/**
 * A gate's evidence: the candidate against the baseline in each pair, a panel per metric and load.
 */
final class PairsChart {
  private static final int MOST_PANELS = 12;
  private static final Pen SAME = new Pen(Pen.GREY, Marker.NONE, Dash.SOLID);
  private static final Pen THRESHOLD = new Pen("#b3261e", Marker.NONE, Dash.DASHED);

  private PairsChart() {}

  static Optional<Chart> of(ChartFocus focus, Gate gate) {
    List<Lines> panels =
        GateCheckPlanner.of(focus.run(), gate).stream()
            .flatMap(check -> panel(focus, gate, check).stream())
            .toList();
    if (panels.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        new Chart(
            "Is the candidate slower?",
            focus.subtitle("the candidate against the baseline, pair by pair"),
            "Each dot is a pair of fresh processes. Dots that scatter about the solid line are noise, and a cloud on one side of it is a change."
                + (panels.size() > MOST_PANELS
                    ? " These are the first " + MOST_PANELS + " of " + panels.size() + " panels."
                    : ""),
            List.of(),
            List.of(
                new LegendEntry("no change", SAME),
                new LegendEntry(
                    "worse by the threshold, " + Unit.PERCENT.exact(gate.thresholdPct()),
                    THRESHOLD)),
            panels.stream().limit(MOST_PANELS).toList()));
  }

  private static Optional<Lines> panel(ChartFocus focus, Gate gate, GateCheck check) {
    Metric metric = check.metric();
    String candidate = check.match().candidate();
    var spots = new ArrayList<Spot>();
    check
        .candidate()
        .with(check.baseline(), Interval::over)
        .rounds()
        .forEach((round, ratio) -> spots.add(new Spot(round, 100 * (ratio.value() - 1))));
    spots.removeIf(spot -> !spot.y().bounded());
    if (spots.isEmpty()) {
      return Optional.empty();
    }
    double end = spots.getLast().x() + 0.5;
    double threshold =
        metric.better() == Better.HIGHER ? -gate.thresholdPct() : gate.thresholdPct();
    return Optional.of(
        new Lines(
            (gate.matches().size() > 1 ? candidate + ", " : "")
                + English.capital(check.point().label()),
            pairs((int) end),
            new Axis(metric.label() + ", change (%)", Scale.FITTED),
            List.of(
                new Line(SAME, List.of(new Spot(0.5, 0), new Spot(end, 0))),
                new Line(THRESHOLD, List.of(new Spot(0.5, threshold), new Spot(end, threshold))),
                new Line(focus.pen(candidate).with(Marker.DOT).with(Dash.NONE), spots))));
  }

  /** A few pairs would get ticks between the whole numbers. */
  private static Axis pairs(int count) {
    var ticks = new HashMap<Double, String>();
    for (int pair = 1; count < 10 && pair <= count; pair++) {
      ticks.put((double) pair, Integer.toString(pair));
    }
    return new Axis("pair", Scale.FITTED, ticks);
  }
}
