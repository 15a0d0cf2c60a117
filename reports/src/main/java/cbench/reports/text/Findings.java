package cbench.reports.text;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.LoadPoint;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.analysis.Ranking;
import cbench.reports.page.English;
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

/** Chooses the few rankings that say most about a run, and puts them into sentences. */
public final class Findings {
  private static final int MOST = 2;

  private Findings() {}

  /**
   * Returns the first few of these rankings: the main claim's, by capacity, under the heaviest load
   * and under the lightest. Recovery is left to {@link RecoveryText}, which also gives the losses.
   */
  public static List<Ranking> rankings(MeasuredRun run) {
    var rankings = new ArrayList<Ranking>();
    mainClaim(run).flatMap(claim -> ranking(run, claim)).ifPresent(rankings::add);
    var points = new ArrayList<>(capacity(run).stream().toList());
    List<LoadPoint> steady =
        run.lightestFirst().stream()
            .filter(p -> !p.atCapacity() && !run.hasBurstOrStall(p))
            .toList();
    steady.reversed().stream().findFirst().ifPresent(points::add);
    steady.stream().filter(point -> !point.atRest()).findFirst().ifPresent(points::add);
    points.forEach(point -> Ranking.at(run, point).ifPresent(rankings::add));
    rankings.removeIf(ranking -> ranking.metric() == Metric.RECOVERY);
    return rankings.stream().distinct().limit(MOST).toList();
  }

  private static Optional<Ranking> ranking(MeasuredRun run, Claim claim) {
    Claim.Selector side = claim.subject();
    return Metric.named(claim.metric())
        .filter(metric -> metric.better() != Better.NEITHER)
        .flatMap(metric -> Ranking.of(run, LoadPoint.of(side), metric, side.request()));
  }

  /** Returns the points whose tables a reader of the findings will look for. */
  static List<LoadPoint> cited(MeasuredRun run) {
    return Stream.concat(rankings(run).stream().map(Ranking::point), burstOrStall(run).stream())
        .toList();
  }

  /** Returns the search for a capacity that the findings describe, if the run has any. */
  public static Optional<LoadPoint> capacity(MeasuredRun run) {
    return chosen(run, LoadPoint::atCapacity);
  }

  /** Returns the point with bursts or stalls that the findings describe, if the run has any. */
  public static Optional<LoadPoint> burstOrStall(MeasuredRun run) {
    return chosen(run, point -> !point.atCapacity() && run.hasBurstOrStall(point));
  }

  /** Returns the variables' values that the findings describe. Some point must have requests. */
  public static Map<String, String> variant(MeasuredRun run) {
    return chosen(run, point -> !point.atRest()).orElseThrow().variables();
  }

  public static List<String> sentences(MeasuredRun run) {
    if (run.points().isEmpty()) {
      return List.of("Nothing was measured validly.");
    }
    var sentences = new ArrayList<>(standings(run));
    sentences.addAll(deadlocks(run));
    sentences.addAll(flaws(run));
    ResponseText.unlikeSizes(run).ifPresent(sentences::add);
    List<Cell> collecting =
        Cell.where(
            run.cells(),
            cell -> cell.rounds().stream().anyMatch(m -> m.has(Caution.Kind.COLLECTING)));
    if (!collecting.isEmpty()) {
      sentences.add(
          "Garbage collection took over a tenth of the CPU time of %s, so these figures depend on the collector and the heap, which 'jvm' flags set."
              .formatted(Cell.names(collecting)));
    }
    return sentences;
  }

  /** Returns a sentence for each of the first few contenders whose figures are flattered. */
  public static List<String> flaws(MeasuredRun run) {
    String verb = run.names().size() > 1 ? " gets no place: " : " did not do all of its work: ";
    var first = new LinkedHashMap<String, String>();
    for (Cell cell : run.cells()) {
      cell.flaw()
          .map(flaw -> opening(cell) + verb + flaw.why() + ".")
          .ifPresent(sentence -> first.putIfAbsent(cell.contender(), sentence));
    }
    return first.values().stream().limit(English.LISTED).toList();
  }

  /** Returns a sentence for each pool that deadlocked, with the contenders that it did so for. */
  private static List<String> deadlocks(MeasuredRun run) {
    var cells = new LinkedHashMap<String, List<Cell>>();
    for (Cell cell : run.cells()) {
      cell.rounds().stream()
          .flatMap(m -> m.cautions().stream())
          .filter(caution -> caution.kind() == Caution.Kind.DEADLOCK)
          .map(Caution::message)
          .distinct()
          .forEach(what -> cells.computeIfAbsent(what, _ -> new ArrayList<>()).add(cell));
    }
    return cells.entrySet().stream()
        .map(
            each ->
                "There was a deadlock in "
                    + Cell.names(each.getValue())
                    + ": "
                    + each.getKey()
                    + ". Take one connection at a time, or keep the requests in progress below the size of the pool.")
        .toList();
  }

  private static List<String> standings(MeasuredRun run) {
    var sentences = new ArrayList<>(rankings(run).stream().map(RankingText::of).toList());
    capacity(run)
        .filter(point -> Ranking.at(run, point).isEmpty())
        .flatMap(point -> CapacityText.unranked(run, point))
        .ifPresent(sentences::addFirst);
    burstOrStall(run).ifPresent(point -> sentences.add(RecoveryText.sentences(run, point)));
    if (!sentences.isEmpty()) {
      return sentences;
    }
    List<Claim.Selector> sides = mainClaim(run).map(Claim::sides).orElse(List.of());
    Stream<Cell> claimed = sides.stream().flatMap(side -> run.find(side).stream());
    return Stream.concat(claimed, run.at(run.lightestFirst().getLast()).stream())
        .distinct()
        .sorted(Comparator.comparing(cell -> cell.flaw().isPresent()))
        .limit(MOST)
        .map(Findings::unranked)
        .toList();
  }

  private static Optional<Claim> mainClaim(MeasuredRun run) {
    return run.design().claims().stream().findFirst();
  }

  /** Prefers the main claim's point, then the heaviest with its variables, then the heaviest. */
  private static Optional<LoadPoint> chosen(MeasuredRun run, Predicate<LoadPoint> wanted) {
    LoadPoint main = mainClaim(run).map(claim -> LoadPoint.of(claim.subject())).orElse(null);
    return run.lightestFirst().reversed().stream()
        .filter(wanted)
        .min(
            Comparator.comparing((LoadPoint point) -> !point.equals(main))
                .thenComparing(
                    point -> main == null || !main.variables().equals(point.variables())));
  }

  /** Gives the main figures of a cell that there is nothing to compare with. */
  private static String unranked(Cell cell) {
    Stream<Metric> metrics =
        cell.point().atRest()
            ? Stream.of(Metric.OVERHEAD, Metric.MEMORY)
            : Stream.of(Metric.THROUGHPUT, Metric.SHARE_OF_LIMIT, Metric.P50);
    List<String> parts =
        metrics.filter(cell::has).map(m -> m.label() + " " + cell.text(m, null)).toList();
    return opening(cell) + " shows " + (parts.isEmpty() ? "nothing" : English.list(parts)) + ".";
  }

  private static String opening(Cell cell) {
    return English.capital(cell.point().phrase()) + ", " + cell.contender();
  }
}
