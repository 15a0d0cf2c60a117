package cbench.reports.stats;

import java.util.HashSet;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;

/**
 * The readings of one metric, keyed by round. Each round ran in a fresh process.
 *
 * @param risk the chance that one end of the mean's interval passes the truth
 */
public record Sample(NavigableMap<Integer, Interval> rounds, double risk) {
  /** The usual risk, which gives a 95% interval. */
  public static final double RISK = 0.025;

  public Sample(NavigableMap<Integer, Interval> rounds) {
    this(rounds, RISK);
  }

  public Sample withRisk(double other) {
    return new Sample(rounds, other);
  }

  public long confidencePct() {
    return Math.round(100 * (1 - 2 * risk));
  }

  public int size() {
    return rounds.size();
  }

  public boolean isEmpty() {
    return rounds.isEmpty();
  }

  public boolean positive() {
    return rounds.values().stream().allMatch(reading -> reading.value() > 0);
  }

  public double[] values() {
    return column(Interval::value);
  }

  /** Drops each reading's own uncertainty, so that only the spread between rounds is left. */
  public Sample asRead() {
    return map(reading -> Interval.exactly(reading.value()));
  }

  Sample map(UnaryOperator<Interval> change) {
    return with(this, (reading, _) -> change.apply(reading));
  }

  /** Combines the rounds that both have. */
  public Sample with(Sample other, BiFunction<Interval, Interval, Interval> combine) {
    var paired = new TreeMap<Integer, Interval>();
    rounds.forEach(
        (round, reading) -> {
          Interval partner = other.rounds.get(round);
          if (partner != null) {
            paired.put(round, combine.apply(reading, partner));
          }
        });
    return new Sample(paired, risk);
  }

  /** Averages the values and the ends, which gives the uncertainty that no more rounds can cut. */
  public Interval average() {
    return new Interval(Student.mean(values()), Student.mean(lows()), Student.mean(highs()));
  }

  /** Returns the arithmetic mean with its interval. */
  public Interval mean() {
    return widen(average(), Student.margin(lows(), risk), Student.margin(highs(), risk));
  }

  /** Returns the geometric mean with its interval; the arithmetic one if a reading is 0. */
  public Interval geometricMean() {
    boolean constant = size() > 1 && new HashSet<>(rounds.values()).size() == 1;
    return positive() && !constant ? map(Interval::log).mean().exp() : mean();
  }

  /** Returns the difference of the means, for a sample that is not paired with this one. */
  Interval meanMinus(Sample other) {
    return widen(
        average().minus(other.average()),
        Student.margin(lows(), other.highs()),
        Student.margin(highs(), other.lows()));
  }

  private static Interval widen(Interval centre, double down, double up) {
    return new Interval(
        centre.value(),
        Math.min(centre.value(), centre.low() - down),
        Math.max(centre.value(), centre.high() + up));
  }

  private double[] lows() {
    return column(Interval::low);
  }

  private double[] highs() {
    return column(Interval::high);
  }

  private double[] column(ToDoubleFunction<Interval> part) {
    return rounds.values().stream().mapToDouble(part).toArray();
  }
}
