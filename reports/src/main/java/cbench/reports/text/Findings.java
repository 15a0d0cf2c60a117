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

/** The few rankings that say most about a run, as sentences. */
public final class Findings {
  private static final int MOST = 2;

  private Findings() {}

  /**
   * The main claim's own ranking, then those of capacity and under the heaviest and the lightest
   * load. Recovery is left to {@link RecoveryText}, as it says too little without the losses.
   */
  public static List<Ranking> rankings(MeasuredRun run) {
    var rankings = new ArrayList<Ranking>();
    List<Claim> claims = run.results().design().claims();
    if (!claims.isEmpty()) {
      Claim main = claims.getFirst();
      Metric.named(main.metric())
          .filter(metric -> metric.better() != Better.NEITHER)
          .flatMap(
              metric ->
                  Ranking.of(run, LoadPoint.of(main.subject()), metric, main.subject().request()))
          .ifPresent(rankings::add);
    }
    capacity(run).flatMap(point -> Ranking.at(run, point)).ifPresent(rankings::add);
    List<LoadPoint> loaded = steadyPoints(run);
    if (!loaded.isEmpty()) {
      Ranking.at(run, loaded.getLast()).ifPresent(rankings::add);
      loaded.stream()
          .filter(point -> !point.atRest())
          .findFirst()
          .flatMap(point -> Ranking.at(run, point))
          .ifPresent(rankings::add);
    }
    return rankings.stream()
        .filter(ranking -> ranking.metric() != Metric.RECOVERY)
        .distinct()
        .limit(MOST)
        .toList();
  }

  /** The points whose tables a reader of the findings will look for. */
  public static List<LoadPoint> cited(MeasuredRun run) {
    return Stream.concat(rankings(run).stream().map(Ranking::point), burstOrStall(run).stream())
        .toList();
  }

  /** The search for a capacity that a report tells of. */
  public static Optional<LoadPoint> capacity(MeasuredRun run) {
    return chosen(run, LoadPoint::atCapacity);
  }

  /** The point with bursts or stalls that a report tells of. */
  public static Optional<LoadPoint> burstOrStall(MeasuredRun run) {
    return chosen(run, point -> !point.atCapacity() && run.hasBurstOrStall(point));
  }

  /** The setting of the variables that a report tells of. Some point must have requests. */
  public static Map<String, String> variant(MeasuredRun run) {
    return chosen(run, point -> !point.atRest()).orElseThrow().variables();
  }

  public static List<String> sentences(MeasuredRun run) {
    if (run.points().isEmpty()) {
      return List.of("Nothing was measured validly.");
    }
    return Stream.of(
            standings(run),
            flaws(run),
            ResponseText.unlikeSizes(run).stream().toList(),
            collection(run))
        .flatMap(List::stream)
        .toList();
  }

  /** A sentence for each of the first few contenders whose figures are flattered. */
  public static List<String> flaws(MeasuredRun run) {
    var first = new LinkedHashMap<String, String>();
    for (Cell cell : run.cells()) {
      cell.flaw()
          .ifPresent(
              flaw ->
                  first.putIfAbsent(
                      cell.contender(),
                      English.capital(cell.point().phrase())
                          + ", "
                          + cell.contender()
                          + (run.names().size() > 1
                              ? " gets no place: "
                              : " did not do all of its work: ")
                          + flaw.why()
                          + "."));
    }
    return first.values().stream().limit(English.LISTED).toList();
  }

  /** Heavy collection makes a gap depend on the heap's size more than on the model. */
  private static List<String> collection(MeasuredRun run) {
    List<Cell> heavy =
        run.cells().stream()
            .filter(cell -> cell.rounds().stream().anyMatch(m -> m.has(Caution.Kind.COLLECTING)))
            .toList();
    return heavy.isEmpty()
        ? List.of()
        : List.of(
            "Garbage collection took over a tenth of the CPU time of "
                + Cell.names(heavy)
                + ", so these figures depend on the collector and the heap, which 'jvm' flags set.");
  }

  private static List<String> standings(MeasuredRun run) {
    List<Ranking> rankings = rankings(run);
    var sentences = new ArrayList<>(rankings.stream().map(RankingText::of).toList());
    capacity(run)
        .filter(point -> Ranking.at(run, point).isEmpty())
        .flatMap(point -> CapacityText.unranked(run, point))
        .ifPresent(sentences::addFirst);
    burstOrStall(run).ifPresent(point -> sentences.add(RecoveryText.sentences(run, point)));
    if (!sentences.isEmpty()) {
      return sentences;
    }
    Stream<Cell> claimed = claimed(run).flatMap(side -> run.find(side).stream());
    return Stream.concat(claimed, run.at(run.byWeight().getLast()).stream())
        .distinct()
        .sorted(Comparator.comparing(cell -> cell.flaw().isPresent()))
        .limit(MOST)
        .map(Findings::alone)
        .toList();
  }

  private static List<LoadPoint> steadyPoints(MeasuredRun run) {
    return run.byWeight().stream()
        .filter(point -> !point.atCapacity() && !run.hasBurstOrStall(point))
        .toList();
  }

  private static Stream<Claim.Selector> claimed(MeasuredRun run) {
    return run.results().design().claims().stream()
        .limit(1)
        .flatMap(claim -> claim.sides().stream());
  }

  /**
   * Of the points wanted: the main claim's own, or else the heaviest, with its variables if any.
   */
  private static Optional<LoadPoint> chosen(MeasuredRun run, Predicate<LoadPoint> wanted) {
    Optional<LoadPoint> main = claimed(run).findFirst().map(LoadPoint::of);
    return run.byWeight().reversed().stream()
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
    return English.capital(cell.point().phrase())
        + ", "
        + cell.contender()
        + " measured "
        + (parts.isEmpty() ? "nothing" : English.list(parts))
        + ".";
  }
}
