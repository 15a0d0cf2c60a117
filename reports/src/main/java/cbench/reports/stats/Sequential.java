package cbench.reports.stats;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * The ratio between paired samples, with an interval that may be looked at after every pair. Each
 * look spends a part of the risk, and the parts add up to the whole however many there are.
 *
 * @param logs the logarithm of each pair's ratio, by its round
 * @param mean the trimmed mean of those
 * @param base the geometric mean of the denominators in the pairs that were not trimmed
 * @param paired what one pair adds to the error of the mean
 * @param unpaired the same if the two sides are taken as independent samples
 */
public record Sequential(
    int pairs,
    Map<Integer, Double> logs,
    double mean,
    double base,
    Spread paired,
    Spread unpaired) {
  /** Fewer pairs can agree by chance, as when JVMs fall into a fast and a slow kind. */
  public static final int LEAST_PAIRS = 4;

  /** Histograms and counts are no finer than this, so even equal readings have some error. */
  private static final double LEAST_DEVIATION = 0.0002;

  /** A pair is outlying if it lies this many median deviations from the median pair. */
  private static final double OUTLYING = 7;

  /** A standard deviation, and the degrees of freedom that each further pair gives to it. */
  public record Spread(double deviation, double freedomPerPair) {}

  /** Returns empty if there is no round in which both readings are above 0. */
  public static Optional<Sequential> of(Sample first, Sample second) {
    var logs = new TreeMap<Integer, Double>();
    first
        .with(second, Interval::over)
        .rounds()
        .forEach((round, ratio) -> logs.put(round, Math.log(ratio.value())));
    logs.values().removeIf(log -> !Double.isFinite(log));
    int n = logs.size();
    if (n == 0) {
      return Optional.empty();
    }
    List<Integer> rounds = logs.keySet().stream().sorted(Comparator.comparing(logs::get)).toList();
    double[] sorted =
        rounds.stream().mapToDouble(round -> requireNonNull(logs.get(round))).toArray();
    int cut = trimmed(n);
    List<Integer> kept = rounds.subList(cut, n - cut);
    double[] clamped =
        DoubleStream.of(sorted).map(x -> Math.clamp(x, sorted[cut], sorted[n - 1 - cut])).toArray();
    // This is Yuen's error of a trimmed mean.
    double yuen = variance(clamped) * (n - 1) * n / kept.size() / Math.max(1, kept.size() - 1);
    double ofFirst = variance(logs(first, rounds));
    double ofSecond = variance(logs(second, rounds));
    double sum = ofFirst + ofSecond;
    double welch = sum == 0 ? 2 : sum * sum / (ofFirst * ofFirst + ofSecond * ofSecond);
    return Optional.of(
        new Sequential(
            n,
            logs,
            Student.mean(Arrays.copyOfRange(sorted, cut, n - cut)),
            Math.exp(Student.mean(logs(second, kept))),
            new Spread(Math.sqrt(yuen), 1),
            new Spread(Math.sqrt(sum), welch)));
  }

  /** Returns the ratio. Each risk is the chance that its end passes the truth at any look. */
  public Interval ratio(double lowRisk, double highRisk) {
    return new Interval(mean, mean - margin(lowRisk), mean + margin(highRisk)).exp();
  }

  /** Returns what this would be after {@code allPairs}, if further pairs went like these. */
  public Sequential after(int allPairs) {
    // Once it begins, trimming widens the error by at most this factor.
    double factor = trimmed(pairs) > 0 ? 1 : allPairs / (allPairs - 2.0 * trimmed(allPairs));
    return new Sequential(
        allPairs,
        logs,
        mean,
        base,
        new Spread(factor * paired.deviation, paired.freedomPerPair),
        unpaired);
  }

  /**
   * Returns the rounds whose ratio lies far above the others', or far below them if {@code sign} is
   * -1.
   *
   * @param least the smallest factor that counts as far
   */
  public List<Integer> outlying(int sign, double least) {
    double median = median(logs.values().stream());
    double far =
        Math.max(
            Math.log(least),
            OUTLYING * median(logs.values().stream().map(log -> Math.abs(log - median))));
    return logs.entrySet().stream()
        .filter(pair -> sign * (pair.getValue() - median) > far)
        .map(Map.Entry::getKey)
        .toList();
  }

  /**
   * Pairing removes the machine's drift, but it halves the degrees of freedom, of which a few pairs
   * have too few. So until trimming begins, the risk is shared between both intervals, and the
   * narrower one counts.
   */
  private double margin(double risk) {
    if (pairs < LEAST_PAIRS) {
      return Double.POSITIVE_INFINITY;
    }
    double spent = risk * (unspent(pairs) - unspent(pairs + 1));
    return trimmed(pairs) > 0
        ? margin(spent, paired)
        : Math.min(margin(spent / 3, paired), margin(spent * 2 / 3, unpaired));
  }

  /**
   * Returns the share of the risk that is left before a look. The early looks get most, as most
   * gates end there.
   */
  private static double unspent(int pairs) {
    return Math.pow((double) LEAST_PAIRS / pairs, 1.5);
  }

  private double margin(double risk, Spread spread) {
    int freedom = (int) (spread.freedomPerPair * (pairs - 2 * trimmed(pairs) - 1) + 1e-9);
    return Student.beyond(risk, freedom)
        * Math.max(spread.deviation, LEAST_DEVIATION)
        / Math.sqrt(pairs);
  }

  /** Trims an eighth at each end, so that one disturbed pair doesn't widen every later interval. */
  private static int trimmed(int pairs) {
    return (pairs + 1) / 8;
  }

  private static double[] logs(Sample side, List<Integer> rounds) {
    return rounds.stream()
        .mapToDouble(round -> Math.log(requireNonNull(side.rounds().get(round)).value()))
        .toArray();
  }

  private static double variance(double[] values) {
    return values.length < 2 ? 0 : Student.varianceOfMean(values) * values.length;
  }

  private static double median(Stream<Double> values) {
    List<Double> sorted = values.sorted().toList();
    return (sorted.get(sorted.size() / 2) + sorted.get((sorted.size() - 1) / 2)) / 2;
  }
}
