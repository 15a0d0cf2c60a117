package cbench.reports.figures;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.ClaimJudge;
import cbench.reports.analysis.LoadPoint;
import cbench.reports.analysis.MeanLimit;
import cbench.reports.analysis.Ranking;
import cbench.reports.charts.Axis;
import cbench.reports.charts.Axis.Scale;
import cbench.reports.charts.Chart;
import cbench.reports.charts.Chart.LegendEntry;
import cbench.reports.charts.Panel.Dot;
import cbench.reports.charts.Panel.Mark;
import cbench.reports.charts.Panel.Row;
import cbench.reports.charts.Panel.RowPanel;
import cbench.reports.charts.Style;
import cbench.reports.stats.Interval;
import cbench.reports.stats.Sample;
import cbench.reports.text.CellFormat;
import cbench.reports.text.Findings;
import cbench.reports.text.RankingText;
import cbench.results.Claim;
import cbench.results.Claim.Selector;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Unit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** Charts one metric as estimates with intervals and rounds, and beside them the paired gaps. */
final class GapChart {
  private static final Style LIMIT = new Style(Style.BLACK, Style.Marker.BAR, Style.Dash.NONE);

  /** The data of one row: a cell, or one kind of request in it. */
  record RowData(String label, Cell cell, PlottedMetric plotted) {
    Sample sample() {
      return cell.sample(plotted.metric(), plotted.request());
    }
  }

  private GapChart() {}

  /** Returns a chart for each ranking of the findings. It is empty if another chart shows it. */
  static List<Chart> ofRankings(ChartFocus focus) {
    boolean compares = focus.claim() != null && focus.claim().over() != null;
    var charts = new ArrayList<Chart>();
    for (Ranking ranking : Findings.rankings(focus.run())) {
      boolean inFocus = ranking.metric() == focus.metric() && ranking.point().equals(focus.point());
      boolean shown = (compares && inFocus) || ranking.metric() == Metric.CAPACITY;
      charts.add(shown ? Chart.EMPTY : of(focus, ranking, RankingText.of(ranking)));
    }
    return charts;
  }

  static Chart of(ChartFocus focus, Ranking ranking, String finding) {
    List<Cell> cells = ranking.all();
    if (cells.isEmpty()) {
      return Chart.EMPTY;
    }
    var plotted = new PlottedMetric(ranking.metric(), ranking.request());
    List<RowData> rows =
        ChartFocus.thin(cells, ChartFocus.MOST_ROWS, List.of(cells.getFirst())).stream()
            .map(cell -> new RowData(cell.contender(), cell, plotted))
            .toList();
    String what = ranking.label() + " " + ranking.conditions();
    return chart(focus, what, finding, rows, ranking.hasNoWinner() ? null : rows.getFirst(), null);
  }

  /** Shows every contender under the conditions of each side of the main claim. */
  static Chart ofClaim(ChartFocus focus) {
    Claim claim = focus.claim();
    if (claim == null) {
      return Chart.EMPTY;
    }
    Metric metric = focus.metric();
    Selector other = requireNonNullElse(claim.over(), claim.subject());
    boolean twoPoints = !focus.point().equals(LoadPoint.of(other));
    boolean twoRequests = !Objects.equals(focus.request(), other.request());
    var rows = new LinkedHashSet<RowData>();
    RowData reference = null;
    for (String name : focus.contenders()) {
      for (Selector side : claim.sides()) {
        LoadPoint point = LoadPoint.of(side);
        Optional<Cell> cell = focus.run().find(point, name);
        boolean named = name.equals(side.contender());
        // At capacity, the other contenders ran at other rates.
        if (cell.isEmpty() || (point.atCapacity() && metric != Metric.CAPACITY && !named)) {
          continue;
        }
        String label =
            name
                + (twoPoints ? ", " + point.label() : "")
                + (twoRequests ? ", " + requireNonNullElse(side.request(), "all requests") : "");
        var row = new RowData(label, cell.get(), new PlottedMetric(metric, side.request()));
        rows.add(row);
        reference = named && side.equals(claim.over()) ? row : reference;
      }
    }
    Interval needed =
        new Interval(0, claim.lowest(), claim.highest()).times(metric.unit().shown(1));
    String what =
        metric.label(twoRequests ? null : focus.request())
            + (twoPoints ? "" : " " + focus.run().conditions(focus.point()));
    String finding = ClaimJudge.judge(focus.run(), claim).why();
    return chart(focus, what, finding, rows, reference, claim.over() == null ? needed : null);
  }

  /**
   * Makes the chart from those rows that have a figure.
   *
   * @param reference the row that the gaps are measured from, or null to show no gaps
   * @param zone the range that the main claim needs, or null to shade none
   */
  private static Chart chart(
      ChartFocus focus,
      String what,
      String finding,
      Collection<RowData> all,
      @Nullable RowData reference,
      @Nullable Interval zone) {
    List<RowData> data = all.stream().filter(row -> row.plotted().measured(row.cell())).toList();
    if (data.isEmpty()) {
      return Chart.EMPTY;
    }
    PlottedMetric plotted = data.getFirst().plotted();
    Metric metric = plotted.metric();
    List<Double> figures =
        data.stream().map(row -> requireNonNull(row.plotted().figure(row.cell()))).toList();
    double highestLimit = ChartFocus.FAR_LIMIT * Collections.max(figures);
    List<Row> rows = data.stream().map(row -> row(focus, row, highestLimit)).toList();
    boolean fromZero = metric == Metric.CAPACITY || metric == Metric.RECOVERY;
    Axis axis =
        plotted.axis(plotted.labelWithUnit(), figures, fromZero ? Scale.FROM_ZERO : Scale.FITTED);
    RowPanel gaps =
        reference == null || data.size() < 2 ? null : GapPanel.of(focus, data, reference);
    var measured = new RowPanel(gaps == null ? "" : "Figures", axis, rows, zone);

    List<Cell> cells = data.stream().map(RowData::cell).toList();
    List<LegendEntry> legend = markLegend(cells, rows);
    if (zone != null) {
      String contender = requireNonNull(focus.claim()).subject().contender();
      legend.add(new LegendEntry("what the claim needs of " + contender, RowPanel.ZONE_STYLE));
    } else if (gaps != null) {
      legend.add(new LegendEntry("tie band", RowPanel.ZONE_STYLE));
    }
    boolean oneRequest = data.stream().allMatch(row -> row.plotted().equals(plotted));
    String question = zone == null ? "How do they compare?" : "Does the claim hold?";
    String guide =
        " A gap is real where its whole interval lies outside the band, and a tie where it lies inside.";
    return focus
        .chart(gaps == null ? question : "Is the gap real?", what)
        .withCaption(gaps == null ? finding : finding + guide)
        .withWarnings((oneRequest ? plotted : PlottedMetric.of(metric)).warnings(cells))
        .withLegend(legend)
        .withPanels(gaps == null ? List.of(measured) : List.of(measured, gaps));
  }

  private static List<LegendEntry> markLegend(List<Cell> cells, List<Row> rows) {
    var dot = new Style(Style.GREY, Style.Marker.CIRCLE, Style.Dash.SOLID);
    var legend = new ArrayList<LegendEntry>();
    legend.add(
        cells.stream().anyMatch(cell -> cell.rounds().size() > 1)
            ? new LegendEntry("estimate and 95% interval; small dots are rounds", dot)
            : new LegendEntry("one round, so no interval", dot.withDash(Style.Dash.NONE)));
    if (rows.stream().anyMatch(row -> row.marks().size() > 1)) {
      legend.add(new LegendEntry("limit in theory", LIMIT));
    }
    return legend;
  }

  private static Row row(ChartFocus focus, RowData data, double highestLimit) {
    Cell cell = data.cell();
    PlottedMetric plotted = data.plotted();
    Unit unit = plotted.metric().unit();
    var marks = new ArrayList<Mark>();
    MeanLimit limit = cell.limit();
    if (unit == Unit.PER_SECOND && limit != null && limit.rps() <= highestLimit) {
      marks.add(new Dot(LIMIT, Interval.exactly(limit.rps()), List.of()));
    }
    List<Double> rounds = DoubleStream.of(data.sample().values()).mapToObj(unit::shown).toList();
    Style style = focus.style(cell.contender());
    marks.add(new Dot(style, plotted.estimate(cell), rounds.size() > 1 ? rounds : List.of()));
    String note = CellFormat.figure(cell, plotted.metric(), plotted.request()).text();
    return new Row(data.label(), note, marks);
  }
}
