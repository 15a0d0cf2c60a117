package cbench.reports.figures;

import static java.util.Objects.requireNonNull;

import cbench.reports.advice.DecisionBasis;
import cbench.reports.advice.WinnerByVariable;
import cbench.reports.analysis.Cell;
import cbench.reports.analysis.Ranking;
import cbench.reports.analysis.Standing;
import cbench.reports.charts.Axis;
import cbench.reports.charts.Chart;
import cbench.reports.charts.Chart.LegendEntry;
import cbench.reports.charts.Panel.Bar;
import cbench.reports.charts.Panel.Mark;
import cbench.reports.charts.Panel.Row;
import cbench.reports.charts.Panel.RowPanel;
import cbench.reports.charts.Style;
import cbench.reports.page.English;
import cbench.reports.text.CellFormat;
import cbench.results.metrics.Metric;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;

/** Draws a tile for each contender and value of a variable, coloured by its standing there. */
final class WinnerChart {
  private static final int MOST_VALUES = 12;
  private static final double HALF_TILE = 0.48;

  private WinnerChart() {}

  static List<Chart> all(ChartFocus focus) {
    List<WinnerByVariable> all = WinnerByVariable.all(focus.run(), DecisionBasis.of(focus.run()));
    return all.stream().map(winners -> of(focus, winners)).toList();
  }

  private static Chart of(ChartFocus focus, WinnerByVariable winners) {
    List<String> values =
        ChartFocus.thin(List.copyOf(winners.rankings().keySet()), MOST_VALUES, List.of());
    List<Ranking> rankings =
        values.stream().map(value -> requireNonNull(winners.rankings().get(value))).toList();
    List<Metric> metrics = rankings.stream().map(Ranking::metric).distinct().toList();
    var ticks = new HashMap<Double, String>();
    var tiles = new HashMap<String, List<Mark>>();
    var standings = EnumSet.noneOf(Standing.class);
    for (int i = 0; i < values.size(); i++) {
      double middle = i + 0.5;
      Ranking ranking = rankings.get(i);
      ticks.put(middle, values.get(i));
      for (Cell cell : ranking.cells()) {
        Standing standing = Standing.of(ranking, cell);
        standings.add(standing);
        String text =
            metrics.size() == 1
                ? CellFormat.figure(cell, ranking.metric()).text()
                : cell.text(ranking.metric(), null);
        var tile = new Bar(entry(standing).style(), middle - HALF_TILE, middle + HALF_TILE, text);
        tiles.computeIfAbsent(cell.contender(), _ -> new ArrayList<>()).add(tile);
      }
    }
    List<Cell> cells = rankings.stream().flatMap(ranking -> ranking.cells().stream()).toList();
    List<String> leaders = rankings.stream().map(ranking -> ranking.leader().contender()).toList();
    List<Row> rows =
        ChartFocus.thin(focus.contendersOf(cells), ChartFocus.MOST_ROWS, leaders).stream()
            .map(name -> new Row(name, "", requireNonNull(tiles.get(name))))
            .toList();
    String variable = winners.variable();
    var axis = new Axis(variable, Axis.Scale.FROM_ZERO, ticks);
    String unit = metrics.size() == 1 ? " in " + metrics.getFirst().unit().symbol() : "";
    String fixed = English.aside(English.settings(winners.fixed()));
    String what = winners.label() + unit + " against " + variable + fixed;
    boolean thinned = values.size() < winners.rankings().size();
    String note = thinned ? " The tables hold the values that are left out." : "";
    return focus
        .chart("Where does the winner change?", what)
        .withCaption(
            "Each column sets the contenders against the best at that value of %s, round by round.%s"
                .formatted(variable, note))
        .withWarnings(PlottedMetric.of(metrics.getLast()).warnings(cells))
        .withLegend(standings.stream().map(WinnerChart::entry).toList())
        .withPanels(List.of(new RowPanel("", axis, rows, null)));
  }

  private static LegendEntry entry(Standing standing) {
    return switch (standing) {
      case BEST -> new LegendEntry("wins", Style.fill("#0b3d66"));
      case LEADS -> new LegendEntry("best, but not clearly", Style.fill("#4a7fae"));
      case TIED -> new LegendEntry("ties for the best", Style.fill("#9ccbee"));
      case UNDECIDED -> new LegendEntry("can't be told from the best", Style.fill("#f6d9a0"));
      case BEHIND -> new LegendEntry("behind", Style.fill("#eceff2"));
    };
  }
}
