package cbench.reports.figures;

import static java.util.Objects.requireNonNull;

import cbench.reports.advice.DecisionBasis;
import cbench.reports.advice.WinnerByVariable;
import cbench.reports.analysis.LoadPoint;
import cbench.reports.analysis.Ranking;
import cbench.reports.charts.Chart;
import cbench.reports.page.Block.Figure;
import cbench.reports.text.Findings;
import cbench.reports.text.RankingText;
import cbench.results.Claim;
import cbench.results.Claim.Selector;
import cbench.results.Gate;
import cbench.results.metrics.Metric;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Chooses a run's charts. The first answers its main claim. */
public final class ChartSelection {
  /** Every name that a chart can have. */
  static final Pattern NAMES =
      Pattern.compile(
          "pairs|capacity|probes|course|failures|recovery|winner-\\d|"
              + "cpu|claim|by-load|keeping-up|giving-out(-users)?|tail|gap-\\d|steadiness|memory|cost|jobs|sweep-\\d(-more)?");

  private static final int MOST_SWEEPS = 3;

  private ChartSelection() {}

  /** By file name, which never holds a user's text. */
  public static SequencedMap<String, Chart> of(ChartFocus focus) {
    var charts = new LinkedHashMap<String, Chart>();
    BiConsumer<String, Optional<Chart>> add =
        (name, chart) -> chart.ifPresent(present -> charts.put(name, present));
    Claim claim = focus.claim();
    List<Sweep> sweeps =
        Sweep.all(focus).stream()
            .sorted(Comparator.comparingInt(sweep -> -relevance(focus, sweep)))
            .limit(MOST_SWEEPS)
            .toList();

    Gate gate = focus.run().results().design().gate();
    if (gate != null) {
      add.accept("pairs", PairsChart.of(focus, gate));
    }
    capacityAndCourse(focus, add);
    add.accept("cpu", CpuSharesChart.of(focus));
    if (claim != null) {
      add.accept("claim", GapChart.of(focus, claim));
    }
    // A gate has verdicts of its own, by another threshold.
    if (gate == null) {
      rankings(focus, add);
    }
    for (int i = 0; i < sweeps.size(); i++) {
      add.accept("sweep-" + (i + 1), SweepChart.main(focus, sweeps.get(i)));
      add.accept("sweep-" + (i + 1) + "-more", SweepChart.others(focus, sweeps.get(i)));
    }
    if (claim != null && claim.over() != null && acrossLoads(claim.subject(), claim.over())) {
      add.accept("by-load", LoadCharts.claimed(focus));
    }
    add.accept("keeping-up", LoadCharts.keepingUp(focus));
    add.accept("giving-out", LoadCharts.givingOut(focus, false));
    add.accept("giving-out-users", LoadCharts.givingOut(focus, true));
    add.accept("tail", TailChart.of(focus));
    LoadPoint loaded = focus.loadedPoint();
    if (!loaded.atCapacity() && !focus.run().hasBurstOrStall(loaded)) {
      add.accept("steadiness", TimeCharts.latency(focus, loaded));
    }
    add.accept("memory", TimeCharts.memory(focus));
    add.accept("jobs", CostChart.jobs(focus));
    add.accept("cost", CostChart.resources(focus));

    leaders(focus, sweeps)
        .filter(charts::containsKey)
        .findFirst()
        .ifPresent(name -> charts.putFirst(name, requireNonNull(charts.get(name))));
    return charts;
  }

  /** Whether a chart belongs in the decision. */
  public static boolean decides(Figure figure) {
    return figure.file().contains("/winner-");
  }

  private static void capacityAndCourse(ChartFocus focus, BiConsumer<String, Optional<Chart>> add) {
    Optional<LoadPoint> searched = Findings.capacity(focus.run());
    add.accept("capacity", searched.flatMap(point -> CapacityCharts.found(focus, point)));
    add.accept("probes", searched.flatMap(point -> CapacityCharts.probes(focus, point)));
    Optional<LoadPoint> disturbed = Findings.burstOrStall(focus.run());
    add.accept("course", disturbed.flatMap(point -> RecoveryCharts.latency(focus, point)));
    add.accept("failures", disturbed.flatMap(point -> RecoveryCharts.failures(focus, point)));
    add.accept("recovery", disturbed.flatMap(point -> RecoveryCharts.recovery(focus, point)));
  }

  /** The rankings that no other chart shows, and the winner along each variable. */
  private static void rankings(ChartFocus focus, BiConsumer<String, Optional<Chart>> add) {
    Claim claim = focus.claim();
    List<Ranking> rankings = Findings.rankings(focus.run());
    for (Ranking ranking : rankings) {
      boolean claimed =
          claim != null
              && claim.over() != null
              && ranking.metric() == focus.metric()
              && ranking.point().equals(focus.point());
      if (!claimed && ranking.metric() != Metric.CAPACITY) {
        add.accept(
            "gap-" + (rankings.indexOf(ranking) + 1),
            GapChart.of(focus, ranking, RankingText.of(ranking)));
      }
    }
    List<WinnerByVariable> leads = WinnerByVariable.all(focus.run(), DecisionBasis.of(focus.run()));
    for (int i = 0; i < leads.size(); i++) {
      add.accept("winner-" + (i + 1), Optional.of(WinnerChart.of(focus, leads.get(i))));
    }
  }

  /** The charts that could lead, the fittest first. */
  private static Stream<String> leaders(ChartFocus focus, List<Sweep> sweeps) {
    if (focus.claim() == null) {
      return Stream.of("pairs", "capacity", "course", "cpu");
    }
    int sweep =
        sweeps.isEmpty() || sweeps.getFirst().size() < 3 ? 0 : relevance(focus, sweeps.getFirst());
    Selector over = focus.claim().over();
    Selector subject = focus.claim().subject();
    boolean otherwise =
        over != null
            && (!Objects.equals(over.request(), subject.request())
                || (over.variables().equals(subject.variables())
                    && !LoadPoint.of(over).equals(LoadPoint.of(subject))));
    var names = new ArrayList<>(List.of("pairs"));
    if (sweep < 2 && focus.metric() == Metric.CAPACITY) {
      names.add("capacity");
    }
    if (sweep < 2 && focus.metric() == Metric.RECOVERY) {
      names.add("course");
    }
    if (focus.metric() == Metric.MEMORY_GROWTH) {
      names.add("memory");
    }
    names.add("by-load");
    if (sweep == 2 || (sweep == 1 && !otherwise)) {
      names.add("sweep-1");
    }
    if (CpuSharesChart.SHARES.contains(focus.metric())) {
      names.add("cpu");
    }
    names.add("claim");
    return names.stream();
  }

  /** 2 if the claim's two sides differ along it, 1 if its subject lies on it, otherwise 0. */
  private static int relevance(ChartFocus focus, Sweep sweep) {
    Claim claim = focus.claim();
    if (claim == null) {
      return 0;
    }
    List<String> values =
        claim.sides().stream()
            .map(
                side ->
                    sweep.variable()
                        ? side.variables().get(sweep.name())
                        : focus
                            .run()
                            .find(side)
                            .map(cell -> focus.run().info(cell).swept().get(sweep.name()))
                            .orElse(null))
            .filter(Objects::nonNull)
            .distinct()
            .toList();
    return values.size();
  }

  private static boolean acrossLoads(Selector subject, Selector over) {
    LoadPoint a = LoadPoint.of(subject);
    LoadPoint b = LoadPoint.of(over);
    return a.variables().equals(b.variables()) && a.rank() == b.rank() && !a.equals(b);
  }
}
