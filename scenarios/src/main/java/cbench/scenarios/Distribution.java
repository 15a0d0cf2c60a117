package cbench.scenarios;

import java.util.List;
import java.util.random.RandomGenerator;

/**
 * A quantity that is drawn for each request.
 *
 * @param first the fixed value, the exponential's mean, the uniform's low or the lognormal's median
 * @param second the uniform's high or the lognormal's 99th percentile; otherwise 0
 * @param samples the values to draw one of, in rising order; empty for the other shapes
 */
public record Distribution(Shape shape, double first, double second, List<Double> samples) {
  public static final Distribution ZERO = fixed(0);

  /** This is the 99th percentile of the standard normal distribution. */
  private static final double Z99 = 2.3263478740408408;

  /** The families that a scenario can name. */
  public enum Shape {
    FIXED,
    EXPONENTIAL,
    UNIFORM,
    LOGNORMAL,
    SAMPLES
  }

  public Distribution(Shape shape, double first, double second) {
    this(shape, first, second, List.of());
  }

  /** Each of the values is as likely as any other, so one that is repeated counts more. */
  public static Distribution samples(List<Double> values) {
    return new Distribution(Shape.SAMPLES, 0, 0, values.stream().sorted().toList());
  }

  public static Distribution fixed(double value) {
    return new Distribution(Shape.FIXED, value, 0);
  }

  public double draw(RandomGenerator random) {
    return switch (shape) {
      case FIXED -> first;
      case EXPONENTIAL -> first * random.nextExponential();
      case UNIFORM -> first + (second - first) * random.nextDouble();
      case LOGNORMAL -> first * Math.exp(sigma() * random.nextGaussian());
      case SAMPLES -> samples.get(random.nextInt(samples.size()));
    };
  }

  public double mean() {
    return switch (shape) {
      case FIXED, EXPONENTIAL -> first;
      case UNIFORM -> (first + second) / 2;
      case LOGNORMAL -> first * Math.exp(sigma() * sigma() / 2);
      case SAMPLES -> samples.stream().mapToDouble(value -> value).average().orElseThrow();
    };
  }

  public double p99() {
    return switch (shape) {
      case FIXED -> first;
      case EXPONENTIAL -> first * Math.log(100);
      case UNIFORM -> first + (second - first) * 0.99;
      case LOGNORMAL -> second;
      case SAMPLES -> samples.get(Math.ceilDiv(99 * samples.size(), 100) - 1);
    };
  }

  double least() {
    return switch (shape) {
      case FIXED, UNIFORM -> first;
      case EXPONENTIAL, LOGNORMAL -> 0;
      case SAMPLES -> samples.getFirst();
    };
  }

  /** Returns the share of draws that reach {@code value}, within 5% for shares down to 0.001. */
  double shareFrom(double value) {
    if (value <= least()) {
      return 1;
    }
    return switch (shape) {
      case FIXED -> 0;
      case EXPONENTIAL -> Math.exp(-value / first);
      case UNIFORM -> Math.max(0, (second - value) / (second - first));
      case LOGNORMAL -> normalTail(value == first ? 0 : Math.log(value / first) / sigma());
      case SAMPLES ->
          (double) samples.stream().filter(sample -> sample >= value).count() / samples.size();
    };
  }

  /** Returns Lin's approximation of the standard normal distribution's upper tail. */
  private static double normalTail(double z) {
    return z < 0 ? 1 - normalTail(-z) : Math.exp(-0.717 * z - 0.416 * z * z) / 2;
  }

  private double sigma() {
    return Math.log(second / first) / Z99;
  }
}
