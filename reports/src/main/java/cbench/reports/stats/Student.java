package cbench.reports.stats;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.hipparchus.distribution.continuous.TDistribution;

/** Computes intervals from Student's t. They are two-sided at 95% unless a risk is given. */
final class Student {
  private static final Map<Tail, Double> QUANTILES = new ConcurrentHashMap<>();

  private record Tail(double risk, int freedom) {}

  private Student() {}

  /** Returns half the width of the mean's interval, which is infinite for one value. */
  static double margin(double[] values, double risk) {
    return values.length < 2 || !finite(values)
        ? Double.POSITIVE_INFINITY
        : beyond(risk, values.length - 1) * Math.sqrt(varianceOfMean(values));
  }

  /** Returns Welch's half-width for the difference between the means of independent samples. */
  static double margin(double[] a, double[] b) {
    if (a.length < 2 || b.length < 2 || !finite(a) || !finite(b)) {
      return Double.POSITIVE_INFINITY;
    }
    double ofA = varianceOfMean(a);
    double ofB = varianceOfMean(b);
    double sum = ofA + ofB;
    if (sum == 0) {
      return 0;
    }
    double freedom = sum * sum / (ofA * ofA / (a.length - 1) + ofB * ofB / (b.length - 1));
    return beyond(Sample.RISK, Math.max(1, (int) (freedom + 1e-9))) * Math.sqrt(sum);
  }

  /** Sums offsets from the first value, so that equal values have exactly that mean. */
  static double mean(double[] values) {
    double origin = Double.isFinite(values[0]) ? values[0] : 0;
    double sum = 0;
    for (double value : values) {
      sum += value - origin;
    }
    return origin + sum / values.length;
  }

  static double varianceOfMean(double[] values) {
    double mean = mean(values);
    double squares = 0;
    for (double value : values) {
      squares += (value - mean) * (value - mean);
    }
    return squares / (values.length - 1) / values.length;
  }

  private static boolean finite(double[] values) {
    return Double.isFinite(mean(values));
  }

  /** Returns the value that t exceeds with this probability. */
  static double beyond(double risk, int freedom) {
    return QUANTILES.computeIfAbsent(
        new Tail(risk, freedom),
        _ -> new TDistribution(freedom).inverseCumulativeProbability(1 - risk));
  }
}
