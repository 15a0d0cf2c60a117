package cbench.reports.figures;

import cbench.reports.charts.Axis;
import cbench.reports.charts.Chart;
import cbench.reports.charts.Chart.LegendEntry;
import cbench.reports.charts.Panel.DataPoint;
import cbench.reports.charts.Panel.Line;
import cbench.reports.charts.Panel.LinePanel;
import cbench.reports.charts.Style;
import cbench.reports.gate.GateCheck;
import cbench.reports.gate.GateCheckPlanner;
import cbench.reports.page.English;
import cbench.reports.stats.Interval;
import cbench.results.Gate;
import cbench.results.metrics.Metric.Better;
import cbench.results.metrics.Unit;
import java.util.HashMap;
import java.util.List;

/** Charts a gate's candidate against its baseline in each pair, with a panel per check. */
final class PairsChart {
  private static final int MOST_PANELS = 12;
  private static final Style SAME = Style.line(Style.GREY, Style.Dash.SOLID);
  private static final Style THRESHOLD = Style.line("#b3261e", Style.Dash.DASHED);

  private PairsChart() {}

  static Chart of(ChartFocus focus) {
    Gate gate = focus.run().results().design().gate();
    if (gate == null) {
      return Chart.EMPTY;
    }
    List<GateCheck> checks =
        GateCheckPlanner.of(focus.run(), gate).stream()
            .filter(check -> !changes(check).isEmpty())
            .toList();
    String shown = " These are the first " + MOST_PANELS + " of " + checks.size() + " panels.";
    String threshold = "worse by the threshold, " + Unit.PERCENT.exact(gate.thresholdPct());
    return focus
        .chart("Is the candidate slower?", "the candidate against the baseline, pair by pair")
        .withCaption(
            "Each dot is a pair of fresh processes. Dots that scatter about the solid line are noise, and a cloud on one side of it is a change."
                + (checks.size() > MOST_PANELS ? shown : ""))
        .withLegend(
            List.of(new LegendEntry("no change", SAME), new LegendEntry(threshold, THRESHOLD)))
        .withPanels(
            checks.stream().limit(MOST_PANELS).map(one -> panel(focus, gate, one)).toList());
  }

  /** Returns the candidate's change in percent for each pair that has a finite ratio. */
  private static List<DataPoint> changes(GateCheck check) {
    return check.candidate().with(check.baseline(), Interval::over).rounds().entrySet().stream()
        .map(pair -> new DataPoint(pair.getKey(), 100 * (pair.getValue().value() - 1)))
        .filter(point -> point.y().bounded())
        .toList();
  }

  private static LinePanel panel(ChartFocus focus, Gate gate, GateCheck check) {
    String candidate = check.match().candidate();
    List<DataPoint> changes = changes(check);
    double end = changes.getLast().x() + 0.5;
    int worse = check.metric().better() == Better.HIGHER ? -1 : 1;
    var dots = new Style(focus.style(candidate).colour(), Style.Marker.DOT, Style.Dash.NONE);
    return new LinePanel(
        (gate.matches().size() > 1 ? candidate + ", " : "")
            + English.capital(check.point().label()),
        pairAxis((int) end),
        Axis.fitted(check.metric().label() + ", change (%)"),
        List.of(
            Line.horizontal(SAME, 0.5, end, 0),
            Line.horizontal(THRESHOLD, 0.5, end, worse * gate.thresholdPct()),
            new Line(dots, changes)));
  }

  /** Labels each of a few pairs, as automatic ticks would fall between the whole numbers. */
  private static Axis pairAxis(int count) {
    var ticks = new HashMap<Double, String>();
    for (int pair = 1; count < 10 && pair <= count; pair++) {
      ticks.put((double) pair, Integer.toString(pair));
    }
    return new Axis("pair", Axis.Scale.FITTED, ticks);
  }
}
