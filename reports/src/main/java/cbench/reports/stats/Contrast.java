package cbench.reports.stats;

import cbench.results.metrics.TieBand;
import java.util.Optional;

/**
 * The gap between two samples, and what it proves.
 *
 * @param gap the first divided by the second if {@code ratio}, and otherwise the first minus the
 *     second
 */
public record Contrast(Interval gap, boolean ratio, Direction direction) {

  /** Where the first sample lies in relation to the second. */
  public enum Direction {
    LOWER,
    TIE,
    HIGHER,
    TOO_CLOSE,
    /** The gap has no bound, because there is one round or the readings are only bounds. */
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

  /** Returns empty if a sample is empty, or if paired samples have no round in common. */
  public static Optional<Contrast> of(Sample first, Sample second, TieBand band, Pairing pairing) {
    boolean ratio = band.relative() && first.positive() && second.positive();
    Sample a = ratio ? first.map(Interval::log) : first;
    Sample b = ratio ? second.map(Interval::log) : second;
    Sample paired = a.with(b, Interval::minus);
    if (pairing == Pairing.BY_ROUND ? paired.isEmpty() : a.isEmpty() || b.isEmpty()) {
      return Optional.empty();
    }
    Interval gap = pairing == Pairing.BY_ROUND ? paired.mean() : a.meanMinus(b);
    double tolerance =
        ratio ? Math.log1p(band.size()) : band.size() * (band.relative() ? scale(a, b) : 1);
    Direction direction =
        switch (gap.against(-tolerance, tolerance)) {
          case BELOW -> Direction.LOWER;
          case INSIDE -> Direction.TIE;
          case ABOVE -> Direction.HIGHER;
          case ACROSS -> gap.bounded() ? Direction.TOO_CLOSE : Direction.UNKNOWN;
        };
    return Optional.of(new Contrast(ratio ? gap.exp() : gap, ratio, direction));
  }

  private static double scale(Sample a, Sample b) {
    return Math.max(Math.abs(a.average().value()), Math.abs(b.average().value()));
  }
}
