package cbench.reports.figures;

import static java.util.Objects.requireNonNull;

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
import cbench.reports.charts.Panel.Rows;
import cbench.reports.charts.Pen;
import cbench.reports.charts.Pen.Dash;
import cbench.reports.charts.Pen.Marker;
import cbench.reports.charts.Picture;
import cbench.reports.stats.Interval;
import cbench.reports.text.CellFormat;
import cbench.results.Claim;
import cbench.results.Claim.Selector;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Unit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** One metric as dot and interval with every round visible, and beside it the paired gaps. */
final class GapChart {
  private static final Pen LIMIT = new Pen("#1c2530", Marker.BAR, Dash.NONE);

  /** One row: a cell, or one kind of request in it. */
  record Item(String label, Cell cell, @Nullable String request) {}

  private GapChart() {}

  static Optional<Chart> of(ChartFocus focus, Ranking ranking, String caption) {
    List<Cell> all = ranking.all();
    if (all.isEmpty()) {
      return Optional.empty();
    }
    List<Item> items =
        ChartFocus.thin(all, ChartFocus.MOST_ROWS, List.of(all.getFirst())).stream()
            .map(cell -> new Item(cell.contender(), cell, ranking.request()))
            .toList();
    return chart(
        focus,
        ranking.metric(),
        ranking.subject() + " " + ranking.conditions(),
        items,
        ranking.hasNoWinner() ? null : items.getFirst(),
        null,
        caption);
  }

  /** Every contender under the conditions of each side of the claim. */
  static Optional<Chart> of(ChartFocus focus, Claim claim) {
    Metric metric = focus.metric();
    Selector subject = claim.subject();
    Selector over = Objects.requireNonNullElse(claim.over(), subject);
    boolean points = !LoadPoint.of(subject).equals(LoadPoint.of(over));
    boolean kinds = !Objects.equals(subject.request(), over.request());
    var items = new LinkedHashMap<List<Object>, Item>();
    for (String name : focus.contenders()) {
      for (Selector side : claim.sides()) {
        if (LoadPoint.of(side).atCapacity()
            && metric != Metric.CAPACITY
            && !name.equals(side.contender())) {
          continue; // The others ran at other rates.
        }
        String label =
            name
                + (points ? ", " + LoadPoint.of(side).label() : "")
                + (kinds ? ", " + Objects.requireNonNullElse(side.request(), "all requests") : "");
        focus
            .run()
            .find(LoadPoint.of(side), name)
            .ifPresent(cell -> items.put(key(name, side), new Item(label, cell, side.request())));
      }
    }
    Item reference = claim.over() == null ? null : items.get(key(over.contender(), over));
    Interval zone =
        claim.over() != null
            ? null
            : new Interval(0, claim.lowest(), claim.highest()).times(metric.unit().shown(1));
    String what =
        metric.label(kinds ? null : subject.request())
            + (points ? "" : " " + focus.run().conditions(LoadPoint.of(subject)));
    return chart(
        focus,
        metric,
        what,
        List.copyOf(items.values()),
        reference,
        zone,
        ClaimJudge.judge(focus.run(), claim).why());
  }

  private static List<Object> key(String contender, Selector side) {
    return List.of(contender, LoadPoint.of(side), Optional.ofNullable(side.request()));
  }

  private static Optional<Chart> chart(
      ChartFocus focus,
      Metric metric,
      String what,
      List<Item> all,
      @Nullable Item reference,
      @Nullable Interval zone,
      String finding) {
    List<Item> items =
        all.stream().filter(item -> item.cell().figure(metric, item.request()) != null).toList();
    if (items.isEmpty()) {
      return Optional.empty();
    }
    double most =
        items.stream()
            .mapToDouble(item -> requireNonNull(item.cell().figure(metric, item.request())))
            .max()
            .orElseThrow();
    List<Row> rows =
        items.stream().map(item -> row(focus, item, metric, LoadCharts.FAR_LIMIT * most)).toList();
    Axis axis =
        CellMarks.axis(
            CellMarks.label(metric),
            metric,
            items.stream().map(item -> item.cell().figure(metric, item.request())),
            metric == Metric.CAPACITY || metric == Metric.RECOVERY
                ? Scale.FROM_ZERO
                : Scale.FITTED);
    Optional<Rows> gaps =
        reference == null || items.size() < 2
            ? Optional.empty()
            : GapPanel.of(focus, metric, items, reference);
    var panels = new ArrayList<Rows>();
    panels.add(new Rows(gaps.isEmpty() ? "" : "Measured", axis, rows, zone));
    gaps.ifPresent(panels::add);

    boolean repeated = items.stream().anyMatch(item -> item.cell().rounds().size() > 1);
    var legend =
        new ArrayList<>(
            List.of(
                new LegendEntry(
                    repeated
                        ? "estimate and 95% interval; small dots are rounds"
                        : "one round, so no interval",
                    new Pen(Pen.GREY, Marker.CIRCLE, repeated ? Dash.SOLID : Dash.NONE))));
    if (rows.stream().anyMatch(row -> row.marks().size() > 1)) {
      legend.add(new LegendEntry("limit in theory", LIMIT));
    }
    if (zone != null || gaps.isPresent()) {
      legend.add(
          new LegendEntry(
              zone == null
                  ? "tie band"
                  : "what the claim needs of "
                      + requireNonNull(focus.claim()).subject().contender(),
              Picture.ZONE));
    }
    String reading =
        gaps.isPresent()
            ? " A gap is real where its whole interval lies outside the band, and a tie where it lies inside."
            : "";
    return Optional.of(
        new Chart(
            gaps.isPresent()
                ? "Is the gap real?"
                : zone == null ? "How do they compare?" : "Does the claim hold?",
            focus.subtitle(what),
            finding + reading,
            CellMarks.warnings(
                items.stream().map(Item::cell).toList(),
                metric,
                items.stream().map(Item::request).distinct().count() == 1
                    ? items.getFirst().request()
                    : null),
            legend,
            panels));
  }

  private static Row row(ChartFocus focus, Item item, Metric metric, double highestLimit) {
    Cell cell = item.cell();
    var marks = new ArrayList<Mark>();
    MeanLimit limit = cell.limit();
    if (metric.unit() == Unit.PER_SECOND && limit != null && limit.rps() <= highestLimit) {
      marks.add(new Dot(LIMIT, Interval.exactly(limit.rps()), List.of()));
    }
    List<Double> rounds =
        DoubleStream.of(cell.sample(metric, item.request()).values())
            .map(metric.unit()::shown)
            .boxed()
            .toList();
    marks.add(
        new Dot(
            focus.pen(cell.contender()),
            requireNonNull(CellMarks.estimate(cell, metric, item.request())),
            rounds.size() > 1 ? rounds : List.of()));
    return new Row(item.label(), CellFormat.figure(cell, metric, item.request()).text(), marks);
  }
}
