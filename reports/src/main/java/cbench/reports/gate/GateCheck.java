package cbench.reports.gate;

import cbench.reports.analysis.LoadPoint;
import cbench.reports.gate.GateVerdict.Outcome;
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
 * @param remark why its role is not {@code REQUIRED}, and otherwise empty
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

  /** What the gate needs from a check in order to pass. A check in any role can fail the gate. */
  public enum Role {
    /** The check must pass. */
    REQUIRED,
    /** The gate can pass although this check is undecided. */
    WATCHED,
    /** The check must pass, but no number of pairs can make it. */
    UNPROVABLE
  }

  /**
   * How a check is judged.
   *
   * @param threshold the loss that fails it, as a fraction
   * @param alarmRisk this check's part of the chance of a false alarm
   */
  record Rule(double threshold, double alarmRisk) {
    /**
     * The chance of passing a slow-down of just the threshold. Every check must pass, so it is not
     * divided among them.
     */
    static final double MISS_RISK = 0.05;

    Interval ratio(Sequential change, Metric metric) {
      return metric.better() == Metric.Better.LOWER
          ? change.ratio(alarmRisk, MISS_RISK)
          : change.ratio(MISS_RISK, alarmRisk);
    }

    /** Returns the fraction by which the candidate is worse. */
    Interval loss(Sequential change, Metric metric) {
      Interval one = Interval.exactly(1);
      Interval ratio = ratio(change, metric);
      return metric.better() == Metric.Better.LOWER ? ratio.minus(one) : one.minus(ratio);
    }

    Outcome judge(Sequential change, Metric metric) {
      Interval loss = loss(change, metric);
      if (change.pairs() < Sequential.LEAST_PAIRS) {
        return Outcome.UNDECIDED;
      }
      if (loss.against(0, 0) == Interval.Position.ABOVE && loss.value() >= threshold) {
        return Outcome.REGRESSION;
      }
      boolean smaller = loss.against(threshold, threshold) == Interval.Position.BELOW;
      return smaller ? Outcome.PASS : Outcome.UNDECIDED;
    }
  }

  /** The most pairs for which a larger budget is still suggested. */
  private static final int MOST_PAIRS = 1000;

  public Outcome outcome() {
    Outcome outcome = change == null ? Outcome.UNDECIDED : rule.judge(change, metric);
    return outcome == Outcome.PASS && role != Role.REQUIRED ? Outcome.UNDECIDED : outcome;
  }

  public boolean preventsPass() {
    return role != Role.WATCHED && outcome() != Outcome.PASS;
  }

  /** Returns how many pairs would decide it if they went on alike, or empty if none would. */
  OptionalInt pairsNeeded() {
    return change == null || role != Role.REQUIRED
        ? OptionalInt.empty()
        : IntStream.iterate(change.pairs(), n -> n <= MOST_PAIRS, n -> n + 1 + n / 20)
            .filter(n -> rule.judge(change.after(n), metric) != Outcome.UNDECIDED)
            .findFirst();
  }
}
