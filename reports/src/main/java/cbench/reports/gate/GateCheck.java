package cbench.reports.gate;

import cbench.reports.analysis.LoadPoint;
import cbench.reports.stats.Interval;
import cbench.reports.stats.Sample;
import cbench.reports.stats.Sequential;
import cbench.results.Gate;
import cbench.results.metrics.Metric;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One gated metric at one load point.
 *
 * @param change candidate over baseline; null where no pair measured it
 * @param role what a pass needs of it
 * @param remark why it has that role, or nothing
 */
public record GateCheck(
    Gate.Match match,
    LoadPoint point,
    Metric metric,
    Sample baseline,
    Sample candidate,
    @Nullable Sequential change,
    Rule rule,
    Role role,
    String remark) {

  /** What a pass needs of a check. Any may show a regression. */
  public enum Role {
    REQUIRED,
    /** Nothing. */
    WATCHED,
    /** What no number of pairs will give. */
    UNPROVABLE
  }

  /**
   * How a check is judged.
   *
   * @param threshold as a fraction
   * @param alarmRisk this check's part of the chance of a false alarm
   */
  record Rule(double threshold, double alarmRisk) {
    /**
     * The chance of passing a slow-down of just the threshold. A pass needs every check, so each
     * has it whole.
     */
    static final double MISS_RISK = 0.05;

    Interval ratio(Sequential change, Metric metric) {
      return metric.better() == Metric.Better.LOWER
          ? change.ratio(alarmRisk, MISS_RISK)
          : change.ratio(MISS_RISK, alarmRisk);
    }

    /** As a fraction by which the candidate is worse. */
    Interval loss(Sequential change, Metric metric) {
      Interval one = Interval.exactly(1);
      Interval ratio = ratio(change, metric);
      return metric.better() == Metric.Better.LOWER ? ratio.minus(one) : one.minus(ratio);
    }

    GateVerdict.Outcome judge(Sequential change, Metric metric) {
      Interval loss = loss(change, metric);
      if (change.pairs() < Sequential.LEAST_PAIRS) {
        return GateVerdict.Outcome.UNDECIDED;
      }
      if (loss.against(0, 0) == Interval.Position.ABOVE && loss.value() >= threshold) {
        return GateVerdict.Outcome.REGRESSION;
      }
      return loss.against(threshold, threshold) == Interval.Position.BELOW
          ? GateVerdict.Outcome.PASS
          : GateVerdict.Outcome.UNDECIDED;
    }
  }

  /** Past this, a budget is no use. */
  private static final int MOST_PAIRS = 1000;

  public GateVerdict.Outcome outcome() {
    GateVerdict.Outcome outcome =
        change == null ? GateVerdict.Outcome.UNDECIDED : rule.judge(change, metric);
    return outcome == GateVerdict.Outcome.PASS && role != Role.REQUIRED
        ? GateVerdict.Outcome.UNDECIDED
        : outcome;
  }

  public boolean holdsUpAPass() {
    return role != Role.WATCHED && outcome() != GateVerdict.Outcome.PASS;
  }

  /** The pairs that would decide it if they went on as they have; empty if none is likely to. */
  OptionalInt pairsNeeded() {
    return change == null || role != Role.REQUIRED
        ? OptionalInt.empty()
        : IntStream.iterate(change.pairs(), n -> n <= MOST_PAIRS, n -> n + 1 + n / 20)
            .filter(n -> rule.judge(change.after(n), metric) != GateVerdict.Outcome.UNDECIDED)
            .findFirst();
  }
}
