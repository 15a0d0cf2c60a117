package cbench.reports.gate;

import static java.util.Objects.requireNonNull;

import cbench.reports.stats.Interval;
import cbench.reports.stats.Sequential;
import cbench.results.metrics.Numbers;
import cbench.results.metrics.Unit;

/**
 * Writes one check's figures, so that they agree with each other in every output. Most methods need
 * a {@link GateCheck#change}.
 */
public record CheckText(GateCheck check) {
  /** Writes both sides' figures, as in "1 → 11 calls per request". */
  public String fromTo() {
    String per = check.criterion().label().endsWith(" per request") ? " per request" : "";
    return unit().number(check.before()) + " → " + unit().format(check.after().value()) + per;
  }

  /** Writes the change, as in "+9.8%", or "+78.0 MB" where the baseline's figure is near 0. */
  public String change() {
    return change(check.after().value());
  }

  public String range() {
    Interval after = check.after();
    return requireNonNull(check.change()).pairs() < Sequential.LEAST_PAIRS
        ? "too few pairs"
        : change(Math.max(0, after.low())).replaceFirst(" .*", "") + " to " + change(after.high());
  }

  /**
   * Writes the least change that fails, which is the threshold applied to the baseline's figure.
   */
  public String failsAt() {
    return check.criterion().worse() == 0
        ? "±" + change(check.limit()).substring(1)
        : change(check.limit());
  }

  /** Writes the worst change that the interval still allows. */
  String worst() {
    return change(
        check.limit() > check.before() ? check.after().high() : Math.max(0, check.after().low()));
  }

  String outlier(int round) {
    return "in pair %d it was %s against %s"
        .formatted(
            round,
            unit().format(check.figure(check.candidate(), round)),
            unit().format(check.figure(check.baseline(), round)));
  }

  /** Whether changes are given in percent of the baseline's figure, and otherwise as amounts. */
  public boolean relative() {
    return unit() != Unit.PERCENT && check.before() > check.criterion().threshold().amount();
  }

  private String change(double figure) {
    double size = Math.abs(figure - check.before());
    String sign = figure < check.before() ? "-" : "+";
    if (!relative()) {
      return sign + (unit() == Unit.PERCENT ? Unit.POINTS : unit()).format(size);
    }
    double percent = 100 * size / check.before();
    return sign + Numbers.fixed(percent, percent < 2 ? 2 : percent < 100 ? 1 : 0) + "%";
  }

  private Unit unit() {
    return check.criterion().unit();
  }
}
