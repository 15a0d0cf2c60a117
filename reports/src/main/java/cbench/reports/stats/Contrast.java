package cbench.reports.stats;

import cbench.results.metrics.TieBand;
import java.util.Optional;

/**
 * One sample set against another.
 *
 * @param gap the first over the second where {@code ratio}, and otherwise the first minus the
 *     second
 */
public record Contrast(Interval gap, boolean ratio, Direction direction) {

  /** What the first sample is, next to the second. */
  public enum Direction {
    LOWER,
    TIE,
    HIGHER,
    TOO_CLOSE,
    /** One round, or readings that are themselves open-ended, leave the gap without a bound. */
    UNKNOWN;

    public boolean decided() {
      return this != TOO_CLOSE && this != UNKNOWN;
    }
  }

  /** Whether equal round numbers mean the same requests at about the same time. */
  public enum Pairing {
    BY_ROUND,
    NONE
  }

  /** Empty where the two have nothing to compare. */
  public static Optional<Contrast> of(Sample first, Sample second, TieBand band, Pairing pairing) {
    boolean ratio = band.relative() && first.positive() && second.positive();
    Sample a = ratio ? first.map(Interval::log) : first;
    Sample b = ratio ? second.map(Interval::log) : second;
    Sample paired = a.with(b, Interval::minus);
    if (pairing == Pairing.BY_ROUND ? paired.isEmpty() : a.isEmpty() || b.isEmpty()) {
      return Optional.empty();
    }
    Interval gap = pairing == Pairing.BY_ROUND ? paired.mean() : a.meanMinus(b);
    double reach =
        ratio ? Math.log1p(band.size()) : band.size() * (band.relative() ? scale(a, b) : 1);
    Direction outcome =
        switch (gap.against(-reach, reach)) {
          case BELOW -> Direction.LOWER;
          case INSIDE -> Direction.TIE;
          case ABOVE -> Direction.HIGHER;
          case ACROSS -> gap.bounded() ? Direction.TOO_CLOSE : Direction.UNKNOWN;
        };
    return Optional.of(new Contrast(ratio ? gap.exp() : gap, ratio, outcome));
  }

  private static double scale(Sample a, Sample b) {
    return Math.max(Math.abs(a.average().value()), Math.abs(b.average().value()));
  }
}
