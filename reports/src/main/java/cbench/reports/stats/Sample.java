package cbench.reports.stats;

import java.util.HashSet;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;

/** One reading per round, by round. One fresh process is one sample. */
public record Sample(NavigableMap<Integer, Interval> rounds) {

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

  /** The readings taken at face value, so that only the spread between rounds is left. */
  public Sample asRead() {
    return map(reading -> Interval.exactly(reading.value()));
  }

  public Sample map(UnaryOperator<Interval> change) {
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
    return new Sample(paired);
  }

  /**
   * The mean of the readings and of their ends: what endless rounds like these would leave open.
   */
  public Interval average() {
    return new Interval(Student.mean(values()), Student.mean(lows()), Student.mean(highs()));
  }

  /** The arithmetic mean with its 95% interval. */
  public Interval mean() {
    return widen(average(), Student.margin(lows()), Student.margin(highs()));
  }

  /** The geometric mean with its 95% interval, or the arithmetic one where a reading is 0. */
  public Interval geometricMean() {
    boolean constant = size() > 1 && new HashSet<>(rounds.values()).size() == 1;
    return positive() && !constant ? map(Interval::log).mean().exp() : mean();
  }

  /** The difference from the mean of a sample whose rounds have nothing to do with these. */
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
