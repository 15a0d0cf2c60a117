package cbench.reports;

import static java.util.Objects.requireNonNull;

import cbench.reports.charts.Chart;
import cbench.reports.page.Block.Figure;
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
final class Gallery {
  /** Every name that a chart can have. */
  static final Pattern NAMES =
      Pattern.compile(
          "pairs|capacity|probes|course|failures|recovery|winner-\\d|"
              + "cpu|claim|by-load|keeping-up|giving-out(-users)?|tail|gap-\\d|steadiness|memory|cost|jobs|sweep-\\d(-more)?");

  private static final int MOST_SWEEPS = 3;

  private Gallery() {}

  /** By file name, which never holds a user's text. */
  static SequencedMap<String, Chart> of(Focus focus) {
    var charts = new LinkedHashMap<String, Chart>();
    BiConsumer<String, Optional<Chart>> add =
        (name, chart) -> chart.ifPresent(present -> charts.put(name, present));
    Claim claim = focus.claim();
    List<Sweep> sweeps =
        Sweep.all(focus).stream()
            .sorted(Comparator.comparingInt(sweep -> -relevance(focus, sweep)))
            .limit(MOST_SWEEPS)
            .toList();

    Gate gate = focus.grid().results().design().gate();
    if (gate != null) {
      add.accept("pairs", PairsChart.of(focus, gate));
    }
    capacityAndCourse(focus, add);
    add.accept("cpu", SharesChart.of(focus));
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
    Point loaded = focus.loadedPoint();
    if (!loaded.atCapacity() && !focus.grid().disturbed(loaded)) {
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
  static boolean decides(Figure figure) {
    return figure.file().contains("/winner-");
  }

  private static void capacityAndCourse(Focus focus, BiConsumer<String, Optional<Chart>> add) {
    Optional<Point> searched = Findings.capacity(focus.grid());
    add.accept("capacity", searched.flatMap(point -> CapacityCharts.found(focus, point)));
    add.accept("probes", searched.flatMap(point -> CapacityCharts.probes(focus, point)));
    Optional<Point> disturbed = Findings.disturbed(focus.grid());
    add.accept("course", disturbed.flatMap(point -> CourseCharts.latency(focus, point)));
    add.accept("failures", disturbed.flatMap(point -> CourseCharts.failures(focus, point)));
    add.accept("recovery", disturbed.flatMap(point -> CourseCharts.recovery(focus, point)));
  }

  /** The rankings that no other chart shows, and the winner along each variable. */
  private static void rankings(Focus focus, BiConsumer<String, Optional<Chart>> add) {
    Claim claim = focus.claim();
    List<Ranking> rankings = Findings.rankings(focus.grid());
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
    List<Lead> leads = Lead.all(focus.grid(), Basis.of(focus.grid()));
    for (int i = 0; i < leads.size(); i++) {
      add.accept("winner-" + (i + 1), Optional.of(LeadChart.of(focus, leads.get(i))));
    }
  }

  /** The charts that could lead, the fittest first. */
  private static Stream<String> leaders(Focus focus, List<Sweep> sweeps) {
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
                    && !Point.of(over).equals(Point.of(subject))));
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
    if (SharesChart.SHARES.contains(focus.metric())) {
      names.add("cpu");
    }
    names.add("claim");
    return names.stream();
  }

  /** 2 if the claim's two sides differ along it, 1 if its subject lies on it, otherwise 0. */
  private static int relevance(Focus focus, Sweep sweep) {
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
                            .grid()
                            .find(side)
                            .map(cell -> focus.grid().entrant(cell).swept().get(sweep.name()))
                            .orElse(null))
            .filter(Objects::nonNull)
            .distinct()
            .toList();
    return values.size();
  }

  private static boolean acrossLoads(Selector subject, Selector over) {
    Point a = Point.of(subject);
    Point b = Point.of(over);
    return a.variables().equals(b.variables()) && a.rank() == b.rank() && !a.equals(b);
  }
}
