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

/** Puts a contrast into words. */
public final class ContrastText {
  private ContrastText() {}

  public static Unit unit(Metric metric, boolean ratio) {
    return ratio ? Unit.RATIO : metric.unit() == Unit.PERCENT ? Unit.POINTS : metric.unit();
  }

  /** Returns the size of the gap, such as "2.01×" or "+49.2 points". */
  public static String size(Metric metric, Contrast contrast) {
    double gap = contrast.gap().value();
    return (!contrast.ratio() && gap > 0 ? "+" : "") + unit(metric, contrast.ratio()).format(gap);
  }

  /** Returns the size with its interval, as in "2.01× (1.99–2.03)", unless that is unbounded. */
  public static String text(Metric metric, Contrast contrast) {
    Interval gap = contrast.gap();
    double lowest = contrast.ratio() ? 0 : Double.NEGATIVE_INFINITY;
    boolean unbounded = gap.high() == Double.POSITIVE_INFINITY && gap.low() <= lowest;
    String range = unbounded ? "" : gap.range(unit(metric, contrast.ratio()));
    return size(metric, contrast) + English.aside(range);
  }

  public static String word(Direction direction) {
    return switch (direction) {
      case LOWER -> "lower";
      case TIE -> "tie";
      case HIGHER -> "higher";
      case TOO_CLOSE -> "too close to call";
      case UNKNOWN -> "can't be judged";
    };
  }

  /** Colours the contrast by which way is better, so the metric must have such a way. */
  static TableEntry entry(Metric metric, Contrast contrast) {
    Tone tone =
        switch (contrast.direction()) {
          case TOO_CLOSE, UNKNOWN -> Tone.OPEN;
          case TIE -> Tone.PLAIN;
          case HIGHER -> metric.better() == Better.HIGHER ? Tone.GOOD : Tone.BAD;
          case LOWER -> metric.better() == Better.LOWER ? Tone.GOOD : Tone.BAD;
        };
    return TableEntry.of(word(contrast.direction()), text(metric, contrast)).in(tone);
  }
}
