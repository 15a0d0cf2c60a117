package cbench.reports.figures;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.LoadPoint;
import cbench.reports.charts.Axis;
import cbench.reports.charts.Axis.Scale;
import cbench.reports.charts.Chart;
import cbench.reports.charts.Chart.LegendEntry;
import cbench.reports.charts.Panel.Bar;
import cbench.reports.charts.Panel.Mark;
import cbench.reports.charts.Panel.Row;
import cbench.reports.charts.Panel.RowPanel;
import cbench.reports.charts.Style;
import cbench.reports.page.English;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Numbers;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/** Stacks the shares of the server cores' time: four, or three if useful work is not known. */
final class CpuSharesChart {
  static final List<Metric> SHARES =
      List.of(Metric.USEFUL, Metric.OVERHEAD, Metric.FOREIGN, Metric.IDLE);

  private static final List<LegendEntry> ENTRIES =
      List.of(
          new LegendEntry("useful work", Style.fill("#2f4b66")),
          new LegendEntry("overhead", Style.fill("#c0392b")),
          new LegendEntry("other processes", Style.fill("#8d7bb8")),
          new LegendEntry("idle", Style.fill("#d3d9e0")));
  private static final LegendEntry BUSY =
      new LegendEntry("busy: work and overhead", Style.fill("#3f8f83"));
  private static final Axis AXIS =
      new Axis("% of the cores' time", Scale.FROM_ZERO, Map.of(0.0, "0", 50.0, "50", 100.0, "100"));

  private CpuSharesChart() {}

  static Chart of(ChartFocus focus) {
    List<LoadPoint> points =
        focus.neighbours(4, point -> !focus.at(point, CpuSharesChart::measured).isEmpty());
    if (points.isEmpty()) {
      return Chart.EMPTY;
    }
    boolean alone = focus.contenders().size() == 1;
    List<Cell> all = alone ? ChartFocus.thin(focus.run().cells(), 24, List.of()) : focus.at(points);
    List<Cell> cells = all.stream().filter(CpuSharesChart::measured).toList();
    boolean claimed = focus.claim() != null && SHARES.contains(focus.metric());
    var plotted = PlottedMetric.of(claimed ? focus.metric() : Metric.IDLE);
    LoadPoint main = points.contains(focus.point()) ? focus.point() : points.getLast();
    String extremes =
        alone
            ? plotted.extremes(cells, cell -> cell.point().label())
            : plotted
                .extremes(focus.at(main), Cell::contender)
                .replaceFirst("\\.$", Matcher.quoteReplacement(" " + main.phrase() + "."));
    List<Set<LegendEntry>> known = cells.stream().map(cell -> shares(cell).keySet()).toList();
    boolean partial =
        known.stream().anyMatch(bar -> !bar.contains(BUSY) && bar.size() < SHARES.size());
    List<LegendEntry> legend =
        Stream.concat(Stream.of(BUSY), ENTRIES.stream())
            .filter(entry -> known.stream().anyMatch(bar -> bar.contains(entry)))
            .toList();
    String caption =
        "Idle time under full load is capacity that a server can't use. CPU time at rest is what the server costs while it waits."
            + (legend.contains(BUSY)
                ? " Where the CPU time of the work itself is not known, it can't be told from overhead."
                : "")
            + extremes
            + (partial ? " Where a bar falls short of 100%, the rest could not be measured." : "");
    return focus
        .chart("Where did the CPU go?", "shares of the server cores' time, mean of the rounds")
        .withCaption(caption)
        .withWarnings(plotted.warnings(cells, all))
        .withLegend(legend)
        .withPanels(alone ? onePanel(focus, cells) : panelPerPoint(focus, points, cells));
  }

  /** Gives a run's only contender a row for each load point. */
  private static List<RowPanel> onePanel(ChartFocus focus, List<Cell> cells) {
    List<Row> rows =
        cells.stream().map(one -> new Row(one.point().label(), "", bars(one))).toList();
    return List.of(new RowPanel(focus.contenders().getFirst(), AXIS, rows, null));
  }

  private static List<RowPanel> panelPerPoint(
      ChartFocus focus, List<LoadPoint> points, List<Cell> cells) {
    var panels = new ArrayList<RowPanel>();
    for (LoadPoint point : points) {
      var rows = new ArrayList<Row>();
      for (String name : focus.contendersOf(cells)) {
        Optional<Cell> cell = focus.run().find(point, name);
        rows.add(new Row(name, "", cell.map(CpuSharesChart::bars).orElse(List.of())));
      }
      panels.add(new RowPanel(English.capital(point.label()), AXIS, rows, null));
    }
    return panels;
  }

  private static boolean measured(Cell cell) {
    return !shares(cell).isEmpty();
  }

  private static List<Mark> bars(Cell cell) {
    var bars = new ArrayList<Mark>();
    double from = 0;
    for (Map.Entry<LegendEntry, Double> share : shares(cell).entrySet()) {
      double to = from + Math.max(0, share.getValue());
      bars.add(new Bar(share.getKey().style(), from, to, Numbers.fixed(share.getValue(), 0)));
      from = to;
    }
    return bars;
  }

  /** Returns the shares that are known, from left to right. */
  private static Map<LegendEntry, Double> shares(Cell cell) {
    var shares = new LinkedHashMap<LegendEntry, Double>();
    Double foreign = cell.figure(Metric.FOREIGN, null);
    Double idle = cell.figure(Metric.IDLE, null);
    if (foreign != null && idle != null && cell.figure(Metric.USEFUL, null) == null) {
      shares.put(BUSY, Math.max(0, 100 - foreign - idle));
    }
    for (int i = shares.isEmpty() ? 0 : SHARES.indexOf(Metric.FOREIGN); i < SHARES.size(); i++) {
      Double share = cell.figure(SHARES.get(i), null);
      if (share != null) {
        shares.put(ENTRIES.get(i), share);
      }
    }
    return shares;
  }
}
