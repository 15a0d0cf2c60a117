package cbench.reports;

import cbench.reports.page.Entry;
import cbench.reports.page.Entry.Tone;
import cbench.reports.stats.Contrast;
import cbench.reports.stats.Contrast.Outcome;
import cbench.reports.stats.Interval;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Metric.Better;
import cbench.results.metrics.Unit;

/** A contrast in words. */
final class Gaps {
  private Gaps() {}

  static Unit unit(Metric metric, boolean ratio) {
    return ratio ? Unit.RATIO : metric.unit() == Unit.PERCENT ? Unit.POINTS : metric.unit();
  }

  /** "2.01×", or "+49.2 points". */
  static String size(Metric metric, Contrast contrast) {
    double gap = contrast.gap().value();
    return (!contrast.ratio() && gap > 0 ? "+" : "") + unit(metric, contrast.ratio()).format(gap);
  }

  /** "2.01× (1.99–2.03)", without the interval where that says nothing. */
  static String text(Metric metric, Contrast contrast) {
    Interval gap = contrast.gap();
    boolean open =
        gap.high() == Double.POSITIVE_INFINITY
            && gap.low() <= (contrast.ratio() ? 0 : Double.NEGATIVE_INFINITY);
    return size(metric, contrast)
        + (open ? "" : Words.aside(gap.range(unit(metric, contrast.ratio()))));
  }

  static String word(Outcome outcome) {
    return switch (outcome) {
      case LOWER -> "lower";
      case TIE -> "tie";
      case HIGHER -> "higher";
      case TOO_CLOSE -> "too close to call";
      case UNKNOWN -> "can't be judged";
    };
  }

  static Entry entry(Metric metric, Contrast contrast) {
    Outcome outcome = contrast.outcome();
    Tone tone =
        !outcome.decided()
            ? Tone.OPEN
            : outcome == Outcome.TIE || metric.better() == Better.NEITHER
                ? Tone.PLAIN
                : (outcome == Outcome.HIGHER) == (metric.better() == Better.HIGHER)
                    ? Tone.GOOD
                    : Tone.BAD;
    return Entry.of(word(outcome), text(metric, contrast)).in(tone);
  }
}
