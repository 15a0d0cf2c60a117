package cbench.reports;

import cbench.reports.charts.Axis;
import cbench.reports.charts.Axis.Scale;
import cbench.reports.charts.Chart;
import cbench.reports.charts.Chart.LegendEntry;
import cbench.reports.charts.Panel.Bar;
import cbench.reports.charts.Panel.Mark;
import cbench.reports.charts.Panel.Row;
import cbench.reports.charts.Panel.Rows;
import cbench.reports.charts.Pen;
import cbench.reports.page.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;

/** The four shares of the server cores' time, stacked. */
final class SharesChart {
  static final List<Metric> SHARES =
      List.of(Metric.USEFUL, Metric.OVERHEAD, Metric.FOREIGN, Metric.IDLE);

  private static final List<LegendEntry> KEYS =
      List.of(
          new LegendEntry("useful work", Pen.fill("#2f4b66")),
          new LegendEntry("overhead", Pen.fill("#c0392b")),
          new LegendEntry("other processes", Pen.fill("#8d7bb8")),
          new LegendEntry("idle", Pen.fill("#d3d9e0")));
  private static final Axis AXIS =
      new Axis("% of the cores' time", Scale.FROM_ZERO, Map.of(0.0, "0", 50.0, "50", 100.0, "100"));

  private SharesChart() {}

  static Optional<Chart> of(Focus focus) {
    Grid grid = focus.grid();
    List<Point> points =
        focus.neighbours(4, point -> focus.at(point).stream().anyMatch(SharesChart::measured));
    if (points.isEmpty()) {
      return Optional.empty();
    }
    boolean alone = focus.contenders().size() == 1;
    List<Cell> cells =
        alone
            ? Focus.thin(grid.cells(), 24, List.of())
            : points.stream().flatMap(point -> focus.at(point).stream()).toList();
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
                            Words.capital(point.label()),
                            AXIS,
                            focus.contenders().stream()
                                .map(
                                    name ->
                                        new Row(
                                            name,
                                            "",
                                            grid.find(point, name)
                                                .map(SharesChart::bars)
                                                .orElse(List.of())))
                                .toList(),
                            null))
                .toList();
    Point told = points.contains(focus.point()) ? focus.point() : points.getLast();
    Metric metric =
        SHARES.contains(focus.metric()) && focus.claim() != null ? focus.metric() : Metric.IDLE;
    String extremes =
        alone
            ? Marks.extremes(cells, metric, null, cell -> cell.point().label())
            : Marks.extremes(focus.at(told), metric, null, Cell::contender)
                .replaceFirst("\\.$", Matcher.quoteReplacement(" " + told.phrase() + "."));
    boolean partial =
        cells.stream()
            .anyMatch(cell -> SHARES.stream().anyMatch(share -> cell.figure(share, null) == null));
    return Optional.of(
        new Chart(
            "Where did the CPU go?",
            focus.subtitle("shares of the server cores' time, mean of the rounds"),
            "Idle time under full load is capacity that a model can't use; overhead at rest is what it costs to wait."
                + extremes
                + (partial
                    ? " Where a bar falls short of 100%, the rest could not be measured."
                    : ""),
            Marks.warnings(cells, metric),
            KEYS,
            panels));
  }

  private static boolean measured(Cell cell) {
    return !bars(cell).isEmpty();
  }

  private static List<Mark> bars(Cell cell) {
    var bars = new ArrayList<Mark>();
    double from = 0;
    for (int i = 0; i < SHARES.size(); i++) {
      Double share = cell.figure(SHARES.get(i), null);
      if (share != null) {
        double to = from + Math.max(0, share);
        bars.add(new Bar(KEYS.get(i).pen(), from, to, Numbers.fixed(share, 0)));
        from = to;
      }
    }
    return bars;
  }
}
