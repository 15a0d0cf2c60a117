package cbench.reports.figures;

import static java.util.Objects.requireNonNull;

import cbench.reports.analysis.LoadPoint;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.charts.Chart;
import cbench.reports.page.Block.Figure;
import cbench.reports.text.Findings;
import cbench.results.Claim;
import cbench.results.Claim.Selector;
import cbench.results.metrics.Metric;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lists every kind of chart, and chooses those that a run has data for. */
public final class ChartSelection {
  /** Makes the charts of one kind, which take the file names in order. */
  private record Kind(List<String> names, Function<ChartFocus, List<Chart>> charts) {}

  /** A report shows the charts in this order. To add a chart, add its line here. */
  private static final List<Kind> KINDS =
      List.of(
          single("pairs", PairsChart::of),
          at("capacity", Findings::capacity, CapacityCharts::capacity),
          at("probes", Findings::capacity, CapacityCharts::probes),
          at("course", Findings::burstOrStall, RecoveryCharts::latency),
          at("goodput", Findings::burstOrStall, RecoveryCharts::goodput),
          at("waiting", Findings::burstOrStall, RecoveryCharts::waiting),
          at("failures", Findings::burstOrStall, RecoveryCharts::failures),
          at("recovery", Findings::burstOrStall, RecoveryCharts::recovery),
          single("cpu", CpuSharesChart::of),
          single("claim", GapChart::ofClaim),
          numbered(List.of("gap-#"), unlessGated(GapChart::ofRankings)),
          numbered(List.of("winner-#"), unlessGated(WinnerChart::all)),
          numbered(List.of("sweep-#", "sweep-#-more"), SweepChart::all),
          single("by-load", LoadCharts::claimed),
          single("keeping-up", LoadCharts::keepingUp),
          single("giving-out", focus -> LoadCharts.givingOut(focus, false)),
          single("giving-out-users", focus -> LoadCharts.givingOut(focus, true)),
          single("tail", TailChart::of),
          single("steadiness", TimeCharts::steadiness),
          single("memory", TimeCharts::memory),
          single("jobs", CostChart::jobs),
          single("cost", CostChart::resources));

  /** These are all the file names that charts can have. None holds a user's text. */
  static final List<String> NAMES = KINDS.stream().flatMap(kind -> kind.names().stream()).toList();

  private ChartSelection() {}

  /** Returns the run's charts by file name. The first answers the main claim. */
  public static SequencedMap<String, Chart> of(ChartFocus focus) {
    var charts = new LinkedHashMap<String, Chart>();
    for (Kind kind : KINDS) {
      Iterator<String> names = kind.names().iterator();
      kind.charts().apply(focus).forEach(chart -> charts.put(names.next(), chart));
    }
    charts.values().removeIf(chart -> chart.panels().isEmpty());
    if (focus.run().design().predicted()) {
      charts.replaceAll(
          (_, chart) ->
              chart.withWarnings(
                  Stream.concat(
                          Stream.of("Predicted by a simulation, not measured."),
                          chart.warnings().stream())
                      .toList()));
    }
    preferredFirst(focus).stream()
        .filter(charts::containsKey)
        .findFirst()
        .ifPresent(name -> charts.putFirst(name, requireNonNull(charts.get(name))));
    return charts;
  }

  /** Returns whether a chart belongs in the report's section on the decision. */
  public static boolean belongsInDecision(Figure figure) {
    return figure.file().contains("/winner-");
  }

  private static Kind single(String name, Function<ChartFocus, Chart> chart) {
    return new Kind(List.of(name), focus -> List.of(chart.apply(focus)));
  }

  /** Declares a chart of one load point, which a run may lack. */
  private static Kind at(
      String name,
      Function<MeasuredRun, Optional<LoadPoint>> point,
      BiFunction<ChartFocus, LoadPoint, Chart> chart) {
    return single(
        name,
        focus -> point.apply(focus.run()).map(at -> chart.apply(focus, at)).orElse(Chart.EMPTY));
  }

  /** Declares up to nine groups of charts. The group's number replaces the # in each name. */
  private static Kind numbered(List<String> group, Function<ChartFocus, List<Chart>> charts) {
    Stream<String> numbers = IntStream.rangeClosed(1, 9).mapToObj(Integer::toString);
    Stream<String> names = numbers.flatMap(n -> group.stream().map(name -> name.replace("#", n)));
    return new Kind(names.toList(), charts);
  }

  /** Leaves rankings out of a gate's report, whose verdicts use another threshold. */
  private static Function<ChartFocus, List<Chart>> unlessGated(
      Function<ChartFocus, List<Chart>> charts) {
    return focus -> focus.run().results().design().gate() == null ? charts.apply(focus) : List.of();
  }

  /** Names the charts that could come first, beginning with the best answer to the main claim. */
  private static List<String> preferredFirst(ChartFocus focus) {
    Claim claim = focus.claim();
    if (claim == null) {
      return List.of("pairs", "capacity", "course", "cpu");
    }
    List<Sweep> sweeps = Sweep.mostRelevant(focus);
    int claimedValues =
        sweeps.isEmpty() || sweeps.getFirst().size() < 3
            ? 0
            : sweeps.getFirst().claimedValues(focus);
    var names = new ArrayList<>(List.of("pairs"));
    if (claimedValues < 2 && focus.metric() == Metric.CAPACITY) {
      names.add("capacity");
    }
    boolean timesOut =
        focus
            .run()
            .find(claim.subject())
            .filter(cell -> cell.counts().unanswered() > 0)
            .isPresent();
    if (timesOut && (focus.metric() == Metric.RECOVERY || focus.metric() == Metric.THROUGHPUT)) {
      names.add("goodput");
    }
    if (claimedValues < 2 && focus.metric() == Metric.RECOVERY) {
      names.add("course");
    }
    if (focus.metric() == Metric.MEMORY_GROWTH) {
      names.add("memory");
    }
    names.add("by-load");
    if (claimedValues == 2 || (claimedValues == 1 && !comparesRequestsOrLoads(claim))) {
      names.add("sweep-1");
    }
    if (CpuSharesChart.SHARES.contains(focus.metric())) {
      names.add("cpu");
    }
    names.add("claim");
    return names;
  }

  private static boolean comparesRequestsOrLoads(Claim claim) {
    Selector one = claim.subject();
    Selector other = Objects.requireNonNullElse(claim.over(), one);
    return !Objects.equals(one.request(), other.request())
        || (one.variables().equals(other.variables()) && !one.load().equals(other.load()));
  }
}
