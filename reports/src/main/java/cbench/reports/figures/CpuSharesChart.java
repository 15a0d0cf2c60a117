package cbench.reports.figures;

import static java.util.Objects.requireNonNull;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.LoadPoint;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.charts.Axis;
import cbench.reports.charts.Axis.Scale;
import cbench.reports.charts.Chart;
import cbench.reports.charts.Chart.LegendEntry;
import cbench.reports.charts.Panel.Bar;
import cbench.reports.charts.Panel.Mark;
import cbench.reports.charts.Panel.Row;
import cbench.reports.charts.Panel.Rows;
import cbench.reports.charts.Pen;
import cbench.reports.page.English;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Numbers;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/** The four shares of the server cores' time, stacked; three where useful work is not known. */
final class CpuSharesChart {
  static final List<Metric> SHARES =
      List.of(Metric.USEFUL, Metric.OVERHEAD, Metric.FOREIGN, Metric.IDLE);

  private static final List<LegendEntry> KEYS =
      List.of(
          new LegendEntry("useful work", Pen.fill("#2f4b66")),
          new LegendEntry("overhead", Pen.fill("#c0392b")),
          new LegendEntry("other processes", Pen.fill("#8d7bb8")),
          new LegendEntry("idle", Pen.fill("#d3d9e0")));
  private static final LegendEntry BUSY =
      new LegendEntry("busy: work and overhead", Pen.fill("#3f8f83"));
  private static final Axis AXIS =
      new Axis("% of the cores' time", Scale.FROM_ZERO, Map.of(0.0, "0", 50.0, "50", 100.0, "100"));

  private CpuSharesChart() {}

  static Optional<Chart> of(ChartFocus focus) {
    MeasuredRun run = focus.run();
    List<LoadPoint> points =
        focus.neighbours(4, point -> focus.at(point).stream().anyMatch(CpuSharesChart::measured));
    if (points.isEmpty()) {
      return Optional.empty();
    }
    boolean alone = focus.contenders().size() == 1;
    List<Cell> all =
        alone
            ? ChartFocus.thin(run.cells(), 24, List.of())
            : points.stream().flatMap(point -> focus.at(point).stream()).toList();
    List<Cell> cells = all.stream().filter(CpuSharesChart::measured).toList();
    List<String> names =
        focus.contenders().stream()
            .filter(name -> cells.stream().anyMatch(cell -> cell.contender().equals(name)))
            .toList();
    List<Rows> panels =
        alone
            ? List.of(
                new Rows(
                    focus.contenders().getFirst(),
                    AXIS,
                    cells.stream()
                        .map(cell -> new Row(cell.point().label(), "", bars(cell)))
                        .toList(),
                    null))
            : points.stream()
                .map(
                    point ->
                        new Rows(
                            English.capital(point.label()),
                            AXIS,
                            names.stream()
                                .map(
                                    name ->
                                        new Row(
                                            name,
                                            "",
                                            run.find(point, name)
                                                .map(CpuSharesChart::bars)
                                                .orElse(List.of())))
                                .toList(),
                            null))
                .toList();
    LoadPoint told = points.contains(focus.point()) ? focus.point() : points.getLast();
    Metric metric =
        SHARES.contains(focus.metric()) && focus.claim() != null ? focus.metric() : Metric.IDLE;
    String extremes =
        alone
            ? CellMarks.extremes(cells, metric, null, cell -> cell.point().label())
            : CellMarks.extremes(focus.at(told), metric, null, Cell::contender)
                .replaceFirst("\\.$", Matcher.quoteReplacement(" " + told.phrase() + "."));
    boolean partial =
        cells.stream()
            .anyMatch(
                cell -> !shares(cell).containsKey(BUSY) && shares(cell).size() < SHARES.size());
    List<LegendEntry> legend =
        Stream.concat(Stream.of(BUSY), KEYS.stream())
            .filter(key -> cells.stream().anyMatch(cell -> shares(cell).containsKey(key)))
            .toList();
    return Optional.of(
        new Chart(
            "Where did the CPU go?",
            focus.subtitle("shares of the server cores' time, mean of the rounds"),
            "Idle time under full load is capacity that a server can't use; CPU spent at rest is what it costs to wait."
                + (legend.contains(BUSY)
                    ? " Where the CPU time of the work itself is not known, it can't be told from overhead."
                    : "")
                + extremes
                + (partial
                    ? " Where a bar falls short of 100%, the rest could not be measured."
                    : ""),
            Stream.concat(
                    CellMarks.warnings(cells, metric).stream(), CellMarks.unmeasured(all, cells))
                .toList(),
            legend,
            panels));
  }

  private static boolean measured(Cell cell) {
    return !bars(cell).isEmpty();
  }

  private static List<Mark> bars(Cell cell) {
    var bars = new ArrayList<Mark>();
    double from = 0;
    for (Map.Entry<LegendEntry, Double> share : shares(cell).entrySet()) {
      double to = from + Math.max(0, share.getValue());
      bars.add(new Bar(share.getKey().pen(), from, to, Numbers.fixed(share.getValue(), 0)));
      from = to;
    }
    return bars;
  }

  /** Those that are known, from left to right. */
  private static Map<LegendEntry, Double> shares(Cell cell) {
    var shares = new LinkedHashMap<LegendEntry, Double>();
    Double foreign = cell.figure(Metric.FOREIGN, null);
    Double idle = cell.figure(Metric.IDLE, null);
    boolean whole = foreign != null && idle != null && cell.figure(Metric.USEFUL, null) == null;
    if (whole) {
      shares.put(BUSY, Math.max(0, 100 - requireNonNull(foreign) - requireNonNull(idle)));
    }
    for (int i = whole ? SHARES.indexOf(Metric.FOREIGN) : 0; i < SHARES.size(); i++) {
      Double share = cell.figure(SHARES.get(i), null);
      if (share != null) {
        shares.put(KEYS.get(i), share);
      }
    }
    return shares;
  }
}
