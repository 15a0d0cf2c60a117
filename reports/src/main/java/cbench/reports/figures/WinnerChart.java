package cbench.reports.figures;

import static java.util.Objects.requireNonNull;

import cbench.reports.advice.WinnerByVariable;
import cbench.reports.analysis.Cell;
import cbench.reports.analysis.Ranking;
import cbench.reports.analysis.Standing;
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
import cbench.reports.text.CellFormat;
import cbench.results.metrics.Metric;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;

/** A tile for each contender and value of a variable, coloured by its standing there. */
final class WinnerChart {
  private static final int MOST_VALUES = 12;
  private static final double HALF_TILE = 0.48;

  private WinnerChart() {}

  static Chart of(ChartFocus focus, WinnerByVariable lead) {
    List<String> values =
        ChartFocus.thin(List.copyOf(lead.rankings().keySet()), MOST_VALUES, List.of());
    List<Ranking> rankings =
        values.stream().map(value -> requireNonNull(lead.rankings().get(value))).toList();
    List<Metric> metrics = rankings.stream().map(Ranking::metric).distinct().toList();
    var ticks = new HashMap<Double, String>();
    var tiles = new HashMap<String, List<Mark>>();
    var places = EnumSet.noneOf(Standing.class);
    for (int i = 0; i < values.size(); i++) {
      double middle = i + 0.5;
      Ranking ranking = rankings.get(i);
      ticks.put(middle, values.get(i));
      for (Cell cell : ranking.cells()) {
        Standing place = Standing.of(ranking, cell);
        places.add(place);
        String text =
            metrics.size() == 1
                ? CellFormat.figure(cell, ranking.metric()).text()
                : cell.text(ranking.metric(), null);
        tiles
            .computeIfAbsent(cell.contender(), _ -> new ArrayList<>())
            .add(new Bar(key(place).pen(), middle - HALF_TILE, middle + HALF_TILE, text));
      }
    }
    List<String> names =
        ChartFocus.thin(
            focus.run().names().stream().filter(tiles::containsKey).toList(),
            ChartFocus.MOST_ROWS,
            rankings.stream().map(ranking -> ranking.leader().contender()).toList());
    String unit = metrics.size() == 1 ? " in " + metrics.getFirst().unit().symbol() : "";
    return new Chart(
        "Where does the winner change?",
        focus.subtitle(
            lead.subject()
                + unit
                + " against "
                + lead.variable()
                + English.aside(English.settings(lead.fixed()))),
        "Each column sets the contenders against the best at that value of "
            + lead.variable()
            + ", round by round."
            + (values.size() < lead.rankings().size()
                ? " The tables hold the values that are left out."
                : ""),
        CellMarks.warnings(
            rankings.stream().flatMap(ranking -> ranking.cells().stream()).toList(),
            metrics.getLast()),
        places.stream().map(WinnerChart::key).toList(),
        List.of(
            new Rows(
                "",
                new Axis(lead.variable(), Scale.FROM_ZERO, ticks),
                names.stream()
                    .map(name -> new Row(name, "", requireNonNull(tiles.get(name))))
                    .toList(),
                null)));
  }

  private static LegendEntry key(Standing place) {
    return switch (place) {
      case BEST -> new LegendEntry("wins", Pen.fill("#0b3d66"));
      case LEADS -> new LegendEntry("measured best, but not clearly", Pen.fill("#4a7fae"));
      case TIED -> new LegendEntry("ties for the best", Pen.fill("#9ccbee"));
      case UNDECIDED -> new LegendEntry("can't be told from the best", Pen.fill("#f6d9a0"));
      case BEHIND -> new LegendEntry("behind", Pen.fill("#eceff2"));
    };
  }
}
