package cbench.reports.gate;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.LoadPoint;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.gate.Criterion.Topic;
import cbench.reports.gate.GateCheck.Role;
import cbench.reports.stats.Interval;
import cbench.reports.stats.Sample;
import cbench.reports.stats.Sequential;
import cbench.results.Gate;
import cbench.results.Measurement;
import cbench.results.Measurement.Counts;
import cbench.results.metrics.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

/** Gathers the evidence for each criterion at each load point, and shares the risk among them. */
final class GateCheckPlanner {
  /**
   * The chance of a false alarm from all checks together. The rest of 1% is left for {@link
   * GateFailures}.
   */
  static final double ALARM_RISK = 0.005;

  private record Planned(Gate.Match match, Criteria sides, Criterion criterion) {}

  private GateCheckPlanner() {}

  static List<GateCheck> of(MeasuredRun run, Gate gate) {
    var planned = new ArrayList<Planned>();
    for (Gate.Match match : gate.matches()) {
      for (LoadPoint point : run.points()) {
        Cell baseline = run.find(point, match.baseline()).orElse(null);
        Cell candidate = run.find(point, match.candidate()).orElse(null);
        if (baseline != null && candidate != null) {
          var sides = new Criteria(gate, baseline, candidate, run.info(baseline).outside());
          sides.all().forEach(criterion -> planned.add(new Planned(match, sides, criterion)));
        }
      }
    }
    double weights = planned.stream().mapToDouble(GateCheckPlanner::weight).sum();
    return planned.stream().map(each -> check(each, ALARM_RISK * weight(each) / weights)).toList();
  }

  /**
   * Small changes show best in CPU per request, which therefore gets the most risk. The others look
   * for large ones.
   */
  private static double weight(Planned planned) {
    Criterion criterion = planned.criterion;
    return criterion.metric() == Metric.CPU_PER_REQUEST
        ? 10
        : criterion.topic() == Topic.MAIN ? 2 : 1;
  }

  private static GateCheck check(Planned planned, double risk) {
    Criteria sides = planned.sides;
    Criterion criterion = planned.criterion;
    Sample baseline = sample(sides.baseline(), criterion);
    Sample candidate = sample(sides.candidate(), criterion);
    Sequential change = Sequential.of(candidate, baseline).orElse(null);
    Role role = Role.REQUIRED;
    String remark = "";
    Metric metric = criterion.metric();
    int tried = Math.min(sides.baseline().rounds().size(), sides.candidate().rounds().size());
    if (criterion.topic() == Topic.ANSWERS && Boolean.TRUE.equals(sides.gate().acceptAnswers())) {
      role = Role.ACCEPTED;
    } else if (metric != null
        && !sides.gate().metrics().isEmpty()
        && !sides.baseline().resolves(metric, null)) {
      role = Role.UNPROVABLE;
      remark = "a trial has fewer than ten requests beyond it; raise load.duration";
    } else if (change == null && tried >= Sequential.LEAST_PAIRS) {
      role = Role.UNPROVABLE;
      remark =
          whyMissing(
              criterion,
              baseline.isEmpty() || !baseline.positive() ? sides.baseline() : sides.candidate());
    } else if (metric == Metric.MEMORY_GROWTH && sides.baseline().has(Metric.LIVE_HEAP)) {
      role = Role.WATCHED;
      remark = "a JVM's heap can grow without a leak, so its live heap decides";
    } else if (criterion.dependsOnTheHarness() && harnessBound(sides.candidate())) {
      boolean covered =
          sides.baseline().has(Metric.CPU_PER_REQUEST)
              && sides.all().stream().anyMatch(each -> each.metric() == Metric.CPU_PER_REQUEST);
      role = covered ? Role.WATCHED : Role.UNPROVABLE;
      remark =
          "the harness was at its own limit, so "
              + (covered ? "CPU per request decides" : "it could hide a slow-down; lower the load");
    }
    return new GateCheck(
        planned.match,
        sides.baseline().point(),
        criterion,
        baseline,
        candidate,
        change,
        risk,
        role,
        remark);
  }

  private static String whyMissing(Criterion criterion, Cell side) {
    Counts counts = side.pooled(criterion.request()).counts();
    if (counts.scheduled() == 0) {
      return "no such request was sent; raise its weight or load.duration";
    }
    if (counts.notOk() > 0) {
      return side.contender() + " left too many requests without a correct answer";
    }
    return criterion.metric() == Metric.OUTBOUND_CALLS
        ? side.contender()
            + " or another program kept opening connections, whose calls can't be counted"
        : side.contender() + " has no such figure above 0";
  }

  private static boolean harnessBound(Cell cell) {
    return 2 * cell.rounds().stream().filter(Measurement::harnessBound).count()
        > cell.rounds().size();
  }

  /** Reads figures as stored, since both sides share the harness and failures are judged apart. */
  private static Sample sample(Cell cell, Criterion criterion) {
    var readings = new TreeMap<Integer, Interval>();
    for (Measurement m : cell.rounds()) {
      Double value = criterion.read().apply(m);
      if (value != null) {
        // Memory that shrinks has not grown.
        readings.put(
            m.round(), Interval.exactly(Math.max(0, value) + criterion.threshold().shift()));
      }
    }
    return new Sample(readings);
  }
}
