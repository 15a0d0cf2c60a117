package cbench.reports.figures;

import static java.util.Objects.requireNonNull;

import cbench.reports.charts.Axis;
import cbench.reports.charts.Chart;
import cbench.reports.charts.Chart.LegendEntry;
import cbench.reports.charts.Panel.DataPoint;
import cbench.reports.charts.Panel.Line;
import cbench.reports.charts.Panel.LinePanel;
import cbench.reports.charts.Style;
import cbench.reports.gate.CheckText;
import cbench.reports.gate.GateCheck;
import cbench.reports.gate.GateVerdict;
import cbench.reports.page.English;
import cbench.results.Gate;
import cbench.results.metrics.Unit;
import java.util.Comparator;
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
        new GateVerdict(focus.run())
            .checks().stream()
                .filter(check -> check.change() != null)
                .sorted(Comparator.comparing(GateCheck::outcome))
                .toList();
    String shown = " These are the first " + MOST_PANELS + " of " + checks.size() + " panels.";

    return focus
        .chart("Is the candidate slower?", "the candidate against the baseline, pair by pair")
        .withCaption(
            "Each dot is a pair of fresh processes. Dots that scatter about the solid line are noise, and a cloud on one side of it is a change."
                + (checks.size() > MOST_PANELS ? shown : ""))
        .withLegend(
            List.of(
                new LegendEntry("no change", SAME),
                new LegendEntry("worse by the threshold", THRESHOLD)))
        .withPanels(
            checks.stream().limit(MOST_PANELS).map(one -> panel(focus, gate, one)).toList());
  }

  /** Returns the candidate's change in each pair, in percent or in the figure's own unit. */
  private static List<DataPoint> changes(GateCheck check) {
    return requireNonNull(check.change()).logs().keySet().stream()
        .map(
            round ->
                new DataPoint(
                    round,
                    change(
                        check,
                        check.figure(check.baseline(), round),
                        check.figure(check.candidate(), round))))
        .filter(point -> point.y().bounded())
        .toList();
  }

  private static double change(GateCheck check, double from, double to) {
    return new CheckText(check).relative() ? 100 * (to / from - 1) : to - from;
  }

  private static LinePanel panel(ChartFocus focus, Gate gate, GateCheck check) {
    String candidate = check.match().candidate();
    List<DataPoint> changes = changes(check);
    double end = changes.getLast().x() + 0.5;
    String unit =
        new CheckText(check).relative()
            ? "%"
            : check.criterion().unit() == Unit.PERCENT
                ? "points"
                : check.criterion().unit().symbol();
    var dots = new Style(focus.style(candidate).colour(), Style.Marker.DOT, Style.Dash.NONE);
    return new LinePanel(
        (gate.matches().size() > 1 ? candidate + ", " : "")
            + English.capital(check.criterion().label())
            + (focus.run().points().size() > 1 ? ", " + check.point().label() : ""),
        pairAxis((int) end),
        Axis.fitted("change (" + unit + ")"),
        List.of(
            Line.horizontal(SAME, 0.5, end, 0),
            Line.horizontal(THRESHOLD, 0.5, end, change(check, check.before(), check.limit())),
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
