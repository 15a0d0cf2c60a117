package cbench.reports;

import cbench.results.Claim;
import cbench.results.Measurement.Caution;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Metric.Better;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The few rankings that say most about a run, as sentences. */
final class Findings {
  private static final int MOST = 2;

  private Findings() {}

  /**
   * The main claim's own ranking, then those of capacity and under the heaviest and the lightest
   * load. Recovery is left to {@link Survival}, as it says too little without the losses.
   */
  static List<Ranking> rankings(Grid grid) {
    var rankings = new ArrayList<Ranking>();
    List<Claim> claims = grid.results().design().claims();
    if (!claims.isEmpty()) {
      Claim main = claims.getFirst();
      Metric.named(main.metric())
          .filter(metric -> metric.better() != Better.NEITHER)
          .flatMap(
              metric ->
                  Ranking.of(grid, Point.of(main.subject()), metric, main.subject().request()))
          .ifPresent(rankings::add);
    }
    capacity(grid).flatMap(point -> Ranking.at(grid, point)).ifPresent(rankings::add);
    List<Point> loaded = undisturbed(grid);
    if (!loaded.isEmpty()) {
      Ranking.at(grid, loaded.getLast()).ifPresent(rankings::add);
      loaded.stream()
          .filter(point -> !point.atRest())
          .findFirst()
          .flatMap(point -> Ranking.at(grid, point))
          .ifPresent(rankings::add);
    }
    return rankings.stream()
        .filter(ranking -> ranking.metric() != Metric.RECOVERY)
        .distinct()
        .limit(MOST)
        .toList();
  }

  /** The points whose tables a reader of the findings will look for. */
  static List<Point> cited(Grid grid) {
    return Stream.concat(rankings(grid).stream().map(Ranking::point), disturbed(grid).stream())
        .toList();
  }

  /** The search for a capacity that a report tells of. */
  static Optional<Point> capacity(Grid grid) {
    return chosen(grid, Point::atCapacity);
  }

  /** The point with bursts or stalls that a report tells of. */
  static Optional<Point> disturbed(Grid grid) {
    return chosen(grid, point -> !point.atCapacity() && grid.disturbed(point));
  }

  /** The setting of the variables that a report tells of. Some point must have requests. */
  static Map<String, String> variant(Grid grid) {
    return chosen(grid, point -> !point.atRest()).orElseThrow().variables();
  }

  static List<String> sentences(Grid grid) {
    if (grid.points().isEmpty()) {
      return List.of("Nothing was measured validly.");
    }
    return Stream.of(
            standings(grid),
            flaws(grid),
            ResponseText.unlikeSizes(grid).stream().toList(),
            collection(grid))
        .flatMap(List::stream)
        .toList();
  }

  /** A sentence for each of the first few contenders whose figures are flattered. */
  static List<String> flaws(Grid grid) {
    var first = new LinkedHashMap<String, String>();
    for (Cell cell : grid.cells()) {
      cell.flaw()
          .ifPresent(
              flaw ->
                  first.putIfAbsent(
                      cell.contender(),
                      Words.capital(cell.point().phrase())
                          + ", "
                          + cell.contender()
                          + (grid.names().size() > 1
                              ? " gets no place: "
                              : " did not do all of its work: ")
                          + flaw.why()
                          + "."));
    }
    return first.values().stream().limit(Words.LISTED).toList();
  }

  /** Heavy collection makes a gap depend on the heap's size more than on the model. */
  private static List<String> collection(Grid grid) {
    List<Cell> heavy =
        grid.cells().stream()
            .filter(cell -> cell.rounds().stream().anyMatch(m -> m.has(Caution.Kind.COLLECTING)))
            .toList();
    return heavy.isEmpty()
        ? List.of()
        : List.of(
            "Garbage collection took over a tenth of the CPU time of "
                + Cell.names(heavy)
                + ", so these figures depend on the collector and the heap, which 'jvm' flags set.");
  }

  private static List<String> standings(Grid grid) {
    List<Ranking> rankings = rankings(grid);
    var sentences = new ArrayList<>(rankings.stream().map(RankingText::of).toList());
    capacity(grid)
        .filter(point -> Ranking.at(grid, point).isEmpty())
        .flatMap(point -> Capacities.unranked(grid, point))
        .ifPresent(sentences::addFirst);
    disturbed(grid).ifPresent(point -> sentences.add(Survival.sentences(grid, point)));
    if (!sentences.isEmpty()) {
      return sentences;
    }
    Stream<Cell> claimed = claimed(grid).flatMap(side -> grid.find(side).stream());
    return Stream.concat(claimed, grid.at(grid.byWeight().getLast()).stream())
        .distinct()
        .sorted(Comparator.comparing(cell -> cell.flaw().isPresent()))
        .limit(MOST)
        .map(Findings::alone)
        .toList();
  }

  private static List<Point> undisturbed(Grid grid) {
    return grid.byWeight().stream()
        .filter(point -> !point.atCapacity() && !grid.disturbed(point))
        .toList();
  }

  private static Stream<Claim.Selector> claimed(Grid grid) {
    return grid.results().design().claims().stream()
        .limit(1)
        .flatMap(claim -> claim.sides().stream());
  }

  /**
   * Of the points wanted: the main claim's own, or else the heaviest, with its variables if any.
   */
  private static Optional<Point> chosen(Grid grid, Predicate<Point> wanted) {
    Optional<Point> main = claimed(grid).findFirst().map(Point::of);
    return grid.byWeight().reversed().stream()
        .filter(wanted)
        .min(
            Comparator.comparingInt(
                point ->
                    main.map(
                            own ->
                                own.equals(point)
                                    ? 0
                                    : own.variables().equals(point.variables()) ? 1 : 2)
                        .orElse(2)));
  }

  private static String alone(Cell cell) {
    var parts = new ArrayList<String>();
    for (Metric metric :
        cell.point().atRest()
            ? List.of(Metric.OVERHEAD, Metric.MEMORY)
            : List.of(Metric.THROUGHPUT, Metric.SHARE_OF_LIMIT, Metric.P50)) {
      if (cell.figure(metric, null) != null) {
        parts.add(metric.label() + " " + cell.text(metric, null));
      }
    }
    return Words.capital(cell.point().phrase())
        + ", "
        + cell.contender()
        + " measured "
        + (parts.isEmpty() ? "nothing" : Words.list(parts))
        + ".";
  }
}
