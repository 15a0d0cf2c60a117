package cbench.reports.stats;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.DoubleStream;

/**
 * The ratio between paired samples, with an interval that may be looked at after every pair. Each
 * look spends a part of the risk, and the parts add up to the whole however many there are.
 *
 * @param mean the trimmed mean of the logarithms of the ratios
 * @param deviation what one pair adds to the error of that mean
 */
public record Sequential(int pairs, double mean, double deviation) {
  /** Fewer pairs can agree by chance, as when JVMs fall into a fast and a slow kind. */
  public static final int LEAST_PAIRS = 4;

  /** Histograms and counts are no finer than this, so even equal readings have some error. */
  private static final double LEAST_DEVIATION = 0.0002;

  /** Returns empty if there is no round in which both readings are above 0. */
  public static Optional<Sequential> of(Sample first, Sample second) {
    Sample ratios = first.with(second, (a, b) -> Interval.exactly(Math.log(a.value() / b.value())));
    double[] logs = DoubleStream.of(ratios.values()).filter(Double::isFinite).sorted().toArray();
    int n = logs.length;
    if (n == 0) {
      return Optional.empty();
    }
    int cut = trimmed(n);
    double[] clamped =
        DoubleStream.of(logs).map(x -> Math.clamp(x, logs[cut], logs[n - 1 - cut])).toArray();
    double centre = Student.mean(clamped);
    double squares = DoubleStream.of(clamped).map(x -> (x - centre) * (x - centre)).sum();
    // This is Yuen's standard error of a trimmed mean.
    double kept = n - 2.0 * cut;
    double deviation = Math.sqrt(n * squares / kept / Math.max(1, kept - 1));
    double mean = Student.mean(Arrays.copyOfRange(logs, cut, n - cut));
    return Optional.of(new Sequential(n, mean, Math.max(deviation, LEAST_DEVIATION)));
  }

  /** Returns the ratio. Each risk is the chance that its end passes the truth at any look. */
  public Interval ratio(double lowRisk, double highRisk) {
    return new Interval(mean, mean - margin(lowRisk), mean + margin(highRisk)).exp();
  }

  /** Returns what this would be after {@code allPairs}, if further pairs went like these. */
  public Sequential after(int allPairs) {
    return new Sequential(allPairs, mean, deviation);
  }

  private double margin(double risk) {
    if (pairs < LEAST_PAIRS) {
      return Double.POSITIVE_INFINITY;
    }
    double spent = risk * LEAST_PAIRS / pairs / (pairs + 1);
    return Student.beyond(spent, pairs - 2 * trimmed(pairs) - 1) * deviation / Math.sqrt(pairs);
  }

  /** Trims an eighth at each end, so that one disturbed pair doesn't widen every later interval. */
  private static int trimmed(int pairs) {
    return (pairs + 1) / 8;
  }
}
