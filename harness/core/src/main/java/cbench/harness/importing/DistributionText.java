package cbench.harness.importing;

import static java.util.stream.Collectors.joining;

import cbench.scenarios.Distribution;
import java.util.Arrays;

/** Writes the shortest distribution that keeps the mean and the tail of some durations. */
final class DistributionText {
  private static final double TOLERANCE = 0.05;
  private static final int SAMPLES = 20;

  /** The largest of this many samples stands for the p99. */
  private static final int SAMPLES_OF_A_TAIL = 50;

  /** A lognormal is fitted only to this many durations or more, since it needs their p99. */
  private static final int LEAST_TO_FIT = 100;

  private static final double MOST_SPREAD = 100;

  private DistributionText() {}

  static String of(double[] nanos) {
    double[] sorted = Arrays.stream(nanos).sorted().toArray();
    double mean = Arrays.stream(sorted).average().orElseThrow();
    double p50 = quantile(sorted, 0.5);
    double p99 = quantile(sorted, 0.99);
    if (Math.max(p99 - mean, mean - quantile(sorted, 0.01)) <= TOLERANCE * mean || mean < 1000) {
      return ScenarioText.duration(mean);
    }
    if (sorted.length >= LEAST_TO_FIT && p50 >= 1000 && p99 <= MOST_SPREAD * p50) {
      // It is scaled to the mean, on which every limit on throughput depends.
      double scale = mean / new Distribution(Distribution.Shape.LOGNORMAL, p50, p99).mean();
      if (Math.abs(scale - 1) <= 2 * TOLERANCE) {
        return "{lognormal: {p50: %s, p99: %s}}"
            .formatted(ScenarioText.duration(scale * p50), ScenarioText.duration(scale * p99));
      }
    }
    return samples(
        sorted,
        sorted.length >= 10 * LEAST_TO_FIT && p99 > 2 * quantile(sorted, 0.95)
            ? SAMPLES_OF_A_TAIL
            : Math.min(SAMPLES, sorted.length));
  }

  /** Cuts the durations into equal shares, and gives the mean of each. */
  private static String samples(double[] sorted, int count) {
    var sums = new double[count];
    for (long part = 0, end = (long) sorted.length * count; part < end; ) {
      long next = Math.min((part / count + 1) * count, (part / sorted.length + 1) * sorted.length);
      sums[(int) (part / sorted.length)] += sorted[(int) (part / count)] * (next - part);
      part = next;
    }
    return Arrays.stream(sums)
        .mapToObj(sum -> ScenarioText.duration(sum / sorted.length))
        .collect(joining(", ", "{samples: [", "]}"));
  }

  static double quantile(double[] sorted, double share) {
    return sorted[Math.max(0, (int) Math.ceil(share * sorted.length) - 1)];
  }
}
