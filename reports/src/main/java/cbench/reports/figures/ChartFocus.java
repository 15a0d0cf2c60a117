package cbench.reports.figures;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.LoadPoint;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.analysis.Ranking;
import cbench.reports.charts.Chart;
import cbench.reports.charts.Chart.LegendEntry;
import cbench.reports.charts.Style;
import cbench.reports.page.English;
import cbench.results.Claim;
import cbench.results.metrics.Metric;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a run's charts are about: its main claim, the load point to show, and the contenders. */
public final class ChartFocus {
  /** More lines than this can't be told apart. The tables hold every contender. */
  private static final int MOST_CONTENDERS = 16;

  /** Rows are labelled, so a chart can hold more of them. */
  static final int MOST_ROWS = 32;

  /** A limit this many times above the data would squash them, and is left out. */
  static final double FAR_LIMIT = 3;

  private final MeasuredRun run;
  private final @Nullable Claim claim;
  private final LoadPoint point;
  private final List<String> contenders;

  /** The run must have at least one cell. */
  public ChartFocus(MeasuredRun run) {
    this.run = run;
    Predicate<Claim> measured =
        main -> Metric.named(main.metric()).isPresent() && run.find(main.subject()).isPresent();
    claim = run.results().design().claims().stream().findFirst().filter(measured).orElse(null);
    point = claim == null ? run.lightestFirst().getLast() : LoadPoint.of(claim.subject());
    List<String> claimed =
        claim == null ? List.of() : claim.sides().stream().map(Claim.Selector::contender).toList();
    contenders = thin(contendersOf(run.cells()), MOST_CONTENDERS, claimed);
  }

  /** Picks at most {@code most} items, in order: those to keep, and others spread evenly. */
  static <T> List<T> thin(List<T> all, int most, List<T> keep) {
    if (all.size() <= most) {
      return all;
    }
    List<T> rest = all.stream().filter(item -> !keep.contains(item)).toList().reversed();
    int room = most - (all.size() - rest.size());
    var chosen = new HashSet<>(keep);
    for (int i = 0; i < room; i++) {
      chosen.add(rest.get(i * (rest.size() - 1) / Math.max(1, room - 1)));
    }
    return all.stream().filter(chosen::contains).toList();
  }

  MeasuredRun run() {
    return run;
  }

  /** Returns the first claim, or null if there is none or its contender was not measured. */
  @Nullable Claim claim() {
    return claim;
  }

  /** Returns the main claim's metric, or else the one that ranks the contenders. */
  Metric metric() {
    return claim == null ? Ranking.metric(run, point) : Metric.named(claim.metric()).orElseThrow();
  }

  /** Returns the kind of request that the main claim is about, or null for all of them. */
  @Nullable String request() {
    return claim == null ? null : claim.subject().request();
  }

  /** Returns the main claim's load point, or else the heaviest. */
  LoadPoint point() {
    return point;
  }

  /** Returns {@link #point}, but prefers the heaviest other load to rest or a capacity search. */
  LoadPoint loadedPoint() {
    Stream<LoadPoint> choices = Stream.concat(Stream.of(point), loads().reversed().stream());
    return choices.filter(one -> !one.atRest() && !one.atCapacity()).findFirst().orElse(point);
  }

  /** Returns the load points with the same variables as the main one, lightest first. */
  List<LoadPoint> loads() {
    return run.lightestFirst().stream()
        .filter(one -> one.variables().equals(point.variables()))
        .toList();
  }

  /** Picks load points to set side by side: the loads, or if there is only one, the variants. */
  List<LoadPoint> neighbours(int most, Predicate<LoadPoint> wanted) {
    List<LoadPoint> all = loads().size() > 1 ? loads() : run.points();
    return thin(all.stream().filter(wanted).toList(), most, List.of(point));
  }

  /** Returns the contenders to draw, in the scenario's order. A large run has more. */
  public List<String> contenders() {
    return contenders;
  }

  /** Returns the cells' contenders in the scenario's order. */
  List<String> contendersOf(List<Cell> cells) {
    Set<String> present = cells.stream().map(Cell::contender).collect(Collectors.toSet());
    return run.names().stream().filter(present::contains).toList();
  }

  /** Returns the cells to draw at a load point. */
  List<Cell> at(LoadPoint where) {
    return run.at(where).stream().filter(cell -> contenders.contains(cell.contender())).toList();
  }

  List<Cell> at(LoadPoint where, Predicate<Cell> wanted) {
    return at(where).stream().filter(wanted).toList();
  }

  List<Cell> at(List<LoadPoint> points) {
    return points.stream().flatMap(where -> at(where).stream()).toList();
  }

  Style style(String contender) {
    return Style.nth(run.names().indexOf(contender));
  }

  /** Returns the contender's style without markers, for a line with many points. */
  Style lineStyle(String contender) {
    return style(contender).withMarker(Style.Marker.NONE);
  }

  List<LegendEntry> legend(List<Cell> cells, Function<String, Style> style) {
    return contendersOf(cells).stream().map(one -> new LegendEntry(one, style.apply(one))).toList();
  }

  /** Starts a chart. Its subtitle names the scenario, as an image may be seen without a report. */
  Chart chart(String question, String whatIsPlotted) {
    String subtitle = English.capital(whatIsPlotted) + " · " + run.results().design().name();
    return Chart.EMPTY.withTitle(question).withSubtitle(subtitle);
  }
}
