package cbench.reports.gate;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.LoadPoint;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.gate.GateCheck.Role;
import cbench.reports.gate.GateCheck.Rule;
import cbench.reports.stats.Interval;
import cbench.reports.stats.Sample;
import cbench.reports.stats.Sequential;
import cbench.results.Gate;
import cbench.results.Load;
import cbench.results.Measurement;
import cbench.results.metrics.Metric;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Chooses what a gate compares at each load point. */
public final class GateCheckPlanner {
  /** The chance of a false alarm from all metrics together. The rest of 1% is left for failures. */
  static final double ALARM_RISK = 0.005;

  private static final List<Metric> DEFAULT_METRICS =
      List.of(Metric.CPU_PER_REQUEST, Metric.P50, Metric.THROUGHPUT);

  private record Sides(Gate.Match match, Cell baseline, Cell candidate) {}

  private GateCheckPlanner() {}

  public static List<GateCheck> of(MeasuredRun run, Gate gate) {
    boolean asked = !gate.metrics().isEmpty();
    Stream<Metric> named = gate.metrics().stream().flatMap(key -> Metric.named(key).stream());
    List<Metric> metrics = asked ? named.toList() : DEFAULT_METRICS;
    var gated = new LinkedHashMap<Sides, List<Metric>>();
    for (Gate.Match match : gate.matches()) {
      for (LoadPoint point : run.points()) {
        Optional<Cell> baseline = run.find(point, match.baseline());
        Optional<Cell> candidate = run.find(point, match.candidate());
        if (baseline.isPresent() && candidate.isPresent()) {
          var sides = new Sides(match, baseline.get(), candidate.get());
          gated.put(sides, applying(sides, metrics, asked));
        }
      }
    }
    int count = gated.values().stream().mapToInt(List::size).sum();
    var rule = new Rule(gate.thresholdPct() / 100, ALARM_RISK / Math.max(1, count));
    var checks = new ArrayList<GateCheck>();
    gated.forEach(
        (sides, all) -> all.forEach(metric -> checks.add(check(sides, metric, all, rule))));
    return checks;
  }

  private static List<Metric> applying(Sides sides, List<Metric> metrics, boolean asked) {
    LoadPoint point = sides.baseline.point();
    var applying = new ArrayList<Metric>();
    for (Metric metric : metrics) {
      boolean byDefault =
          metric == Metric.THROUGHPUT
              ? saturated(sides.baseline) || saturated(sides.candidate)
              : !sample(sides.baseline, metric).isEmpty();
      if (point.compares(metric) && (asked || byDefault)) {
        applying.add(metric);
      }
    }
    if (point.compares(Metric.FAILED_PCT) && sides.baseline.counts().notOk() > 0) {
      applying.add(Metric.FAILED_PCT);
    }
    return applying;
  }

  private static boolean saturated(Cell cell) {
    return !(cell.point().load() instanceof Load.Rate) || cell.overloaded();
  }

  private static GateCheck check(Sides sides, Metric metric, List<Metric> gated, Rule rule) {
    Sample baseline = sample(sides.baseline, metric);
    Sample candidate = sample(sides.candidate, metric);
    Sequential change = Sequential.of(candidate, baseline).orElse(null);
    Role role = Role.REQUIRED;
    String remark = "";
    if (metric == Metric.FAILED_PCT) {
      role = Role.WATCHED;
      remark = "the baseline fails too";
    } else if (!sides.baseline.resolves(metric, null)) {
      role = Role.UNPROVABLE;
      remark = "a trial has fewer than ten requests beyond it; raise load.duration";
    } else if (change == null
        && sides.baseline.rounds().size() >= Sequential.LEAST_PAIRS
        && (baseline.isEmpty() || !baseline.positive())) {
      role = Role.UNPROVABLE;
      remark = "the baseline has no such figure above 0";
    } else if (harnessBound(sides.candidate)
        && (metric.isLatency() || metric.better() == Metric.Better.HIGHER)) {
      boolean covered = gated.contains(Metric.CPU_PER_REQUEST);
      role = covered ? Role.WATCHED : Role.UNPROVABLE;
      String consequence =
          covered ? "CPU per request decides" : "it could hide a slow-down; lower the load";
      remark = "the harness was at its own limit, so " + consequence;
    }
    LoadPoint point = sides.baseline.point();
    return new GateCheck(
        sides.match, point, metric, baseline, candidate, change, rule, role, remark);
  }

  private static boolean harnessBound(Cell cell) {
    return 2 * cell.rounds().stream().filter(Measurement::harnessBound).count()
        > cell.rounds().size();
  }

  /** Reads figures as stored, since both sides share the harness and failures are judged apart. */
  private static Sample sample(Cell cell, Metric metric) {
    var readings = new TreeMap<Integer, Interval>();
    for (Measurement m : cell.resolves(metric, null) ? cell.rounds() : List.<Measurement>of()) {
      Double value = metric.read(m, null);
      if (value != null) {
        // A ratio needs both sides above 0, so a round without failures counts half of one.
        double least = metric == Metric.FAILED_PCT ? 50.0 / m.requests().scheduled() : 0;
        readings.put(m.round(), Interval.exactly(Math.max(value, least)));
      }
    }
    return new Sample(readings);
  }
}
