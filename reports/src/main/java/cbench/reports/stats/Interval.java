package cbench.reports.stats;

import cbench.results.metrics.Unit;

/**
 * An estimate and the range in which the truth lies. An end is infinite where nothing bounds it. It
 * stands both for one round's reading and for the 95% interval over several.
 */
public record Interval(double value, double low, double high) {

  /** Where an interval lies in relation to a range. */
  public enum Position {
    BELOW,
    INSIDE,
    ABOVE,
    ACROSS
  }

  public static Interval exactly(double value) {
    return new Interval(value, value, value);
  }

  public static Interval unbounded(double value) {
    return new Interval(value, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
  }

  /** Places this against a range that includes its ends. Every verdict and tie rests on it. */
  public Position against(double from, double to) {
    if (high < from) {
      return Position.BELOW;
    }
    if (low > to) {
      return Position.ABOVE;
    }
    return low >= from && high <= to ? Position.INSIDE : Position.ACROSS;
  }

  public boolean bounded() {
    return Double.isFinite(low) && Double.isFinite(high);
  }

  public Interval minus(Interval other) {
    return new Interval(value - other.value, low - other.high, high - other.low);
  }

  /** Divides by {@code other}, whose value must be above 0. Neither may be negative. */
  public Interval over(Interval other) {
    return new Interval(
        value / other.value,
        Math.max(0, low) / other.high,
        other.low > 0 ? high / other.low : Double.POSITIVE_INFINITY);
  }

  /** Cuts the ends to what is possible, but never past the estimate. */
  public Interval within(double min, double max) {
    return new Interval(
        value, Math.min(value, Math.max(min, low)), Math.max(value, Math.min(max, high)));
  }

  public Interval times(double factor) {
    return new Interval(value * factor, low * factor, high * factor);
  }

  Interval log() {
    return new Interval(Math.log(value), Math.log(Math.max(0, low)), Math.log(high));
  }

  Interval exp() {
    return new Interval(Math.exp(value), Math.exp(low), Math.exp(high));
  }

  /** Returns the two ends as text, such as "4.18–4.25". */
  public String range(Unit unit) {
    return unit.range(low, high);
  }
}
