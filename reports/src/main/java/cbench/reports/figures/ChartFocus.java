package cbench.reports.figures;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.LoadPoint;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.analysis.Ranking;
import cbench.reports.charts.Chart.LegendEntry;
import cbench.reports.charts.Pen;
import cbench.reports.page.English;
import cbench.results.Claim;
import cbench.results.metrics.Metric;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a run's charts are about: its main claim, the point to look at, and whom to draw. */
public final class ChartFocus {
  /** More lines than this can't be told apart. The tables hold every contender. */
  private static final int MOST_CONTENDERS = 16;

  /** Rows are labelled, so a chart can hold more of them. */
  static final int MOST_ROWS = 32;

  private final MeasuredRun run;
  private final List<String> names;
  private final @Nullable Claim claim;
  private final LoadPoint point;
  private final List<String> drawn;

  /** The grid must not be empty. */
  public ChartFocus(MeasuredRun run) {
    this.run = run;
    names = run.names();
    claim =
        run.results().design().claims().stream()
            .findFirst()
            .filter(
                main ->
                    Metric.named(main.metric()).isPresent() && run.find(main.subject()).isPresent())
            .orElse(null);
    point = claim == null ? run.byWeight().getLast() : LoadPoint.of(claim.subject());
    List<String> claimed =
        claim == null ? List.of() : claim.sides().stream().map(Claim.Selector::contender).toList();
    drawn =
        thin(
            run.cells().stream()
                .map(Cell::contender)
                .distinct()
                .sorted(Comparator.comparingInt(names::indexOf))
                .toList(),
            MOST_CONTENDERS,
            claimed);
  }

  /** At most so many, in order: those that must stay, and the others spread evenly. */
  static <T> List<T> thin(List<T> all, int most, List<T> keep) {
    if (all.size() <= most) {
      return all;
    }
    List<T> rest = all.stream().filter(item -> !keep.contains(item)).toList();
    int room = most - (all.size() - rest.size());
    var chosen = new HashSet<>(keep);
    IntStream.range(0, room)
        .forEach(
            i ->
                chosen.add(
                    rest.get((rest.size() - 1) - i * (rest.size() - 1) / Math.max(1, room - 1))));
    return all.stream().filter(chosen::contains).toList();
  }

  MeasuredRun run() {
    return run;
  }

  /** The main claim, if its subject was measured. */
  @Nullable Claim claim() {
    return claim;
  }

  Metric metric() {
    return claim == null ? Ranking.metric(run, point) : Metric.named(claim.metric()).orElseThrow();
  }

  @Nullable String request() {
    return claim == null ? null : claim.subject().request();
  }

  /** The main claim's point, or else the heaviest load. */
  LoadPoint point() {
    return point;
  }

  /**
   * The same, unless there are no requests there or the contenders' loads differ, and another will
   * do.
   */
  LoadPoint loadedPoint() {
    Predicate<LoadPoint> fit = other -> !other.atRest() && !other.atCapacity();
    return fit.test(point)
        ? point
        : loads().reversed().stream().filter(fit).findFirst().orElse(point);
  }

  /** The points with the same variables as the main one, lightest first. */
  List<LoadPoint> loads() {
    return run.byWeight().stream()
        .filter(other -> other.variables().equals(point.variables()))
        .toList();
  }

  /** A few points to set side by side: the loads, or where there is only one, the variables. */
  List<LoadPoint> neighbours(int most, Predicate<LoadPoint> wanted) {
    return thin(
        (loads().size() > 1 ? loads() : run.points()).stream().filter(wanted).toList(),
        most,
        List.of(point));
  }

  public List<String> contenders() {
    return drawn;
  }

  List<Cell> at(LoadPoint at) {
    return run.at(at).stream().filter(cell -> drawn.contains(cell.contender())).toList();
  }

  Pen pen(String contender) {
    return Pen.nth(names.indexOf(contender));
  }

  List<LegendEntry> legend(Stream<Cell> cells, UnaryOperator<Pen> style) {
    Set<String> present = cells.map(Cell::contender).collect(Collectors.toSet());
    return names.stream()
        .filter(present::contains)
        .map(name -> new LegendEntry(name, style.apply(pen(name))))
        .toList();
  }

  /** Names the scenario, for a picture that travels without its report. */
  String subtitle(String what) {
    return English.capital(what) + " · " + run.results().design().name();
  }
}
