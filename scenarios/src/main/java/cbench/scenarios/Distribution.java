package cbench.scenarios;

import java.util.random.RandomGenerator;

/**
 * A quantity that is drawn for each request.
 *
 * @param first the fixed value, the exponential's mean, the uniform's low or the lognormal's median
 * @param second the uniform's high or the lognormal's 99th percentile; otherwise 0
 */
public record Distribution(Shape shape, double first, double second) {
  public static final Distribution ZERO = fixed(0);

  /** The 99th percentile of the standard normal distribution. */
  private static final double Z99 = 2.3263478740408408;

  /** The families that a scenario can name. */
  public enum Shape {
    FIXED,
    EXPONENTIAL,
    UNIFORM,
    LOGNORMAL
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
    };
  }

  public double mean() {
    return switch (shape) {
      case FIXED, EXPONENTIAL -> first;
      case UNIFORM -> (first + second) / 2;
      case LOGNORMAL -> first * Math.exp(sigma() * sigma() / 2);
    };
  }

  public double p99() {
    return switch (shape) {
      case FIXED -> first;
      case EXPONENTIAL -> first * Math.log(100);
      case UNIFORM -> first + (second - first) * 0.99;
      case LOGNORMAL -> second;
    };
  }

  /** The same shape with every value multiplied by a positive {@code factor}. */
  public Distribution times(double factor) {
    return new Distribution(shape, first * factor, second * factor);
  }

  private double sigma() {
    return Math.log(second / first) / Z99;
  }
}
