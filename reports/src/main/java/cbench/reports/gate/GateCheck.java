package cbench.reports.gate;

import static java.util.Objects.requireNonNull;

import cbench.reports.analysis.LoadPoint;
import cbench.reports.gate.GateVerdict.Outcome;
import cbench.reports.stats.Interval;
import cbench.reports.stats.Sample;
import cbench.reports.stats.Sequential;
import cbench.results.Gate;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One criterion at one load point, with its evidence so far.
 *
 * @param baseline each round's figure, plus the threshold's {@link Threshold#shift}, as is {@code
 *     candidate}
 * @param change candidate over baseline; null where no pair measured it
 * @param alarmRisk this check's part of the chance of a false alarm
 * @param remark why its role is not {@code REQUIRED}, and otherwise empty
 */
public record GateCheck(
    Gate.Match match,
    LoadPoint point,
    Criterion criterion,
    Sample baseline,
    Sample candidate,
    @Nullable Sequential change,
    double alarmRisk,
    Role role,
    String remark) {
  /** What the gate needs from a check in order to pass. */
  public enum Role {
    /** The check must pass. */
    REQUIRED,
    /** The check can fail the gate, but the gate can pass although it is undecided. */
    WATCHED,
    /** The check must pass, but no number of pairs can make it. */
    UNPROVABLE,
    /** The user has accepted any change, so the check is only shown. */
    ACCEPTED
  }

  /**
   * The chance of passing a loss of just the threshold. Every check must pass, so it is not divided
   * among them.
   */
  private static final double MISS_RISK = 0.05;

  /** A pass takes this many pairs for each one that lies far out against the candidate. */
  private static final int PAIRS_PER_OUTLIER = 12;

  /** The most pairs for which a larger budget is still suggested. */
  private static final int MOST_PAIRS = 1000;

  public Outcome outcome() {
    Outcome outcome = change == null || role == Role.ACCEPTED ? Outcome.UNDECIDED : judge(change);
    return outcome == Outcome.PASS && role != Role.REQUIRED ? Outcome.UNDECIDED : outcome;
  }

  public boolean preventsPass() {
    return (role == Role.REQUIRED || role == Role.UNPROVABLE) && outcome() != Outcome.PASS;
  }

  /** Returns the baseline's typical figure. Like the next two, it needs a {@link #change}. */
  public double before() {
    return unshifted(requireNonNull(change).base());
  }

  /**
   * Returns the candidate's typical figure, with the interval in which it lies if the baseline's is
   * {@link #before}.
   */
  public Interval after() {
    Interval shifted = ratio(requireNonNull(change)).times(change.base());
    return new Interval(
        unshifted(shifted.value()), unshifted(shifted.low()), unshifted(shifted.high()));
  }

  /** Returns the figure at which the candidate fails. */
  public double limit() {
    return unshifted(
        requireNonNull(change).base() * (1 + worse(change) * criterion.threshold().share()));
  }

  /** Returns one side's figure in a round that has a pair. */
  public double figure(Sample side, int round) {
    return unshifted(requireNonNull(side.rounds().get(round)).value());
  }

  /**
   * Returns the rounds in which the candidate did far worse than in the others. The estimate may
   * leave them out.
   */
  public List<Integer> outliers() {
    return change == null ? List.of() : outliers(change, worse(change));
  }

  /**
   * Returns how many pairs would bring this outcome if they went on alike, or empty if none would.
   */
  OptionalInt pairsNeeded(Outcome wanted) {
    return change == null || role != Role.REQUIRED
        ? OptionalInt.empty()
        : IntStream.iterate(change.pairs(), n -> n <= MOST_PAIRS, n -> n + 1 + n / 20)
            .filter(n -> judge(change.after(n)) == wanted)
            .findFirst();
  }

  private Outcome judge(Sequential change) {
    if (change.pairs() < Sequential.LEAST_PAIRS) {
      return Outcome.UNDECIDED;
    }
    int worse = worse(change);
    Interval ratio = ratio(change);
    double least = worse * ((worse > 0 ? ratio.low() : ratio.high()) - 1);
    double most = worse * ((worse > 0 ? ratio.high() : ratio.low()) - 1);
    double threshold = criterion.threshold().share();
    if (least > 0 && worse * (ratio.value() - 1) >= threshold) {
      return Outcome.REGRESSION;
    }
    // Noise strikes both sides alike, so only an excess of outliers is held against the candidate.
    int excess = outliers(change, worse).size() - outliers(change, -worse).size();
    return most < threshold && excess * PAIRS_PER_OUTLIER <= change.pairs()
        ? Outcome.PASS
        : Outcome.UNDECIDED;
  }

  private List<Integer> outliers(Sequential change, int sign) {
    return criterion.topic() == Criterion.Topic.MAIN
        ? change.outlying(sign, 1 + Math.max(0.25, 2 * criterion.threshold().share()))
        : List.of();
  }

  /** Where any change is worse, the one that was seen is judged. */
  private int worse(Sequential change) {
    return criterion.worse() != 0 ? criterion.worse() : change.mean() < 0 ? -1 : 1;
  }

  private Interval ratio(Sequential change) {
    double alarm = criterion.worse() == 0 ? alarmRisk / 2 : alarmRisk;
    return worse(change) > 0 ? change.ratio(alarm, MISS_RISK) : change.ratio(MISS_RISK, alarm);
  }

  /** Rounding must not leave a figure of 0 slightly off it. */
  private double unshifted(double figure) {
    double shift = criterion.threshold().shift();
    return Math.abs(figure - shift) < 1e-9 * shift ? 0 : figure - shift;
  }
}
