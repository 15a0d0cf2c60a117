package cbench.reports.text;

import cbench.reports.page.English;
import cbench.reports.page.TableEntry;
import cbench.reports.page.TableEntry.Tone;
import cbench.reports.stats.Contrast;
import cbench.reports.stats.Contrast.Direction;
import cbench.reports.stats.Interval;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Metric.Better;
import cbench.results.metrics.Unit;

/** A contrast in words. */
public final class ContrastText {
  private ContrastText() {}

  public static Unit unit(Metric metric, boolean ratio) {
    return ratio ? Unit.RATIO : metric.unit() == Unit.PERCENT ? Unit.POINTS : metric.unit();
  }

  /** "2.01×", or "+49.2 points". */
  public static String size(Metric metric, Contrast contrast) {
    double gap = contrast.gap().value();
    return (!contrast.ratio() && gap > 0 ? "+" : "") + unit(metric, contrast.ratio()).format(gap);
  }

  /** "2.01× (1.99–2.03)", without the interval where that says nothing. */
  public static String text(Metric metric, Contrast contrast) {
    Interval gap = contrast.gap();
    boolean open =
        gap.high() == Double.POSITIVE_INFINITY
            && gap.low() <= (contrast.ratio() ? 0 : Double.NEGATIVE_INFINITY);
    return size(metric, contrast)
        + (open ? "" : English.aside(gap.range(unit(metric, contrast.ratio()))));
  }

  public static String word(Direction outcome) {
    return switch (outcome) {
      case LOWER -> "lower";
      case TIE -> "tie";
      case HIGHER -> "higher";
      case TOO_CLOSE -> "too close to call";
      case UNKNOWN -> "can't be judged";
    };
  }

  static TableEntry entry(Metric metric, Contrast contrast) {
    Direction outcome = contrast.direction();
    Tone tone =
        !outcome.decided()
            ? Tone.OPEN
            : outcome == Direction.TIE || metric.better() == Better.NEITHER
                ? Tone.PLAIN
                : (outcome == Direction.HIGHER) == (metric.better() == Better.HIGHER)
                    ? Tone.GOOD
                    : Tone.BAD;
    return TableEntry.of(word(outcome), text(metric, contrast)).in(tone);
  }
}
