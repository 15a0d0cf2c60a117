package cbench.reports;

import cbench.reports.data.Claim;
import cbench.reports.data.Claim.Selector;
import cbench.reports.page.Numbers;
import cbench.reports.stats.Interval;

/** Puts a claim's figure and bounds into words. */
final class ClaimText {
  private ClaimText() {}

  /** "the median latency of page requests on reactor at 20% load". */
  static String figure(Metric metric, Selector side) {
    return "the " + metric.label() + " of " + who(side) + " " + Point.of(side).phrase();
  }

  /** "The idle CPU of pool with 64 users is 50.3% (95% interval 49.8–50.8); the claim needs…". */
  static String measured(Claim claim, Metric metric, Interval measured, int rounds) {
    Selector over = claim.over();
    Unit unit = unit(claim, metric);
    return Words.capital(figure(metric, claim.subject()))
        + " is "
        + unit.format(measured.value())
        + (over == null ? "" : " that " + difference(claim.subject(), over))
        + (rounds < 2
            ? ""
            : " (95% interval "
                + unit.range(measured)
                + ", "
                + Numbers.count(rounds, "round")
                + ")")
        + "; the claim needs "
        + bounds(claim, unit)
        + ".";
  }

  static Unit unit(Claim claim, Metric metric) {
    return claim.over() == null ? metric.unit() : Unit.RATIO;
  }

  static String bounds(Claim claim, Unit unit) {
    Double low = claim.atLeast();
    Double high = claim.atMost();
    if (low == null) {
      return high == null ? "no bound" : "at most " + unit.exact(high);
    }
    return high == null
        ? "at least " + unit.exact(low)
        : unit.exact(low) + " to " + unit.exact(high);
  }

  private static String who(Selector side) {
    return side.request() == null
        ? side.contender()
        : side.request() + " requests on " + side.contender();
  }

  private static String difference(Selector subject, Selector over) {
    if (Point.of(subject).equals(Point.of(over))) {
      return "of " + who(over);
    }
    return (who(subject).equals(who(over)) ? "" : "of " + who(over) + " ")
        + Point.of(over).phrase();
  }
}
