package cbench.reports.analysis;

import static java.util.stream.Collectors.joining;

import cbench.reports.page.English;
import cbench.reports.stats.Interval;
import cbench.results.Claim;
import cbench.results.Claim.Selector;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Numbers;
import cbench.results.metrics.Unit;
import java.util.List;

/** Puts a claim's figure and bounds into words. */
final class ClaimText {
  private ClaimText() {}

  /** "the median latency of page requests on reactor at 20% load". */
  static String figure(Metric metric, Selector side) {
    LoadPoint point = LoadPoint.of(side);
    boolean implied = metric == Metric.CAPACITY && point.atCapacity();
    return "the "
        + metric.label()
        + " of "
        + who(side)
        + (implied ? point.variant() : " " + point.phrase());
  }

  /** "The idle CPU of pool with 64 users is 50.3% (95% interval 49.8–50.8); the claim needs…". */
  static String measured(
      Claim claim, Metric metric, Interval measured, int rounds, List<Cell> sides) {
    Selector over = claim.over();
    Unit unit = unit(claim, metric);
    boolean floor = sides.getFirst().openRounds(metric) > 0;
    boolean ceiling = over != null && sides.getLast().openRounds(metric) > 0;
    String needs =
        "; the claim needs "
            + bounds(claim, unit)
            + "."
            + sides.stream().distinct().map(cell -> openEnd(cell, metric)).collect(joining());
    if ((floor && (ceiling || measured.value() == 0)) || (ceiling && measured.value() == 0)) {
      return English.capital(figure(metric, claim.subject()))
          + (over == null ? "" : " against that " + difference(claim.subject(), over))
          + " is not known"
          + needs;
    }
    return English.capital(figure(metric, claim.subject()))
        + (floor ? " is at least " : ceiling ? " is at most " : " is ")
        + unit.format(measured.value())
        + (over == null ? "" : " that " + difference(claim.subject(), over))
        + (rounds < 2
            ? ""
            : " (95% interval "
                + measured.range(unit)
                + ", "
                + Numbers.count(rounds, "round")
                + ")")
        + needs;
  }

  /** Why a side's figure is only a lower bound, or nothing. */
  private static String openEnd(Cell cell, Metric metric) {
    long open = cell.openRounds(metric);
    if (open == 0) {
      return "";
    }
    return " In "
        + open
        + " of "
        + Numbers.count(cell.rounds().size(), "round")
        + (metric == Metric.RECOVERY
            ? " " + cell.contender() + " had not recovered when the window ended."
            : " the harness gave out before " + cell.contender() + " did.");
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
    if (LoadPoint.of(subject).equals(LoadPoint.of(over))) {
      return "of " + who(over);
    }
    return (who(subject).equals(who(over)) ? "" : "of " + who(over) + " ")
        + LoadPoint.of(over).phrase();
  }
}
