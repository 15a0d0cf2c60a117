package cbench.reports.analysis;

import static java.util.stream.Collectors.joining;

import cbench.reports.page.English;
import cbench.reports.stats.Interval;
import cbench.reports.stats.Sample;
import cbench.results.Claim;
import cbench.results.Claim.Selector;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Numbers;
import cbench.results.metrics.Unit;
import java.util.List;

/** Puts a claim's figure and bounds into words. */
public final class ClaimText {
  private ClaimText() {}

  /** Names a figure, as in "the median latency of page requests on reactor at 20% load". */
  static String figure(Metric metric, Selector side) {
    LoadPoint point = LoadPoint.of(side);
    boolean implied = metric == Metric.CAPACITY && point.atCapacity();
    String where = implied ? point.variant() : " " + point.phrase();
    return "the " + metric.label() + " of " + who(side) + where;
  }

  /** Says what was measured and what the claim needs, and why a side has only a lower bound. */
  static String measured(
      Claim claim, Metric metric, Interval measured, Sample sample, List<Cell> sides) {
    Selector over = claim.over();
    Unit unit = unit(claim);
    String figure = English.capital(figure(metric, claim.subject()));
    String denominator = over == null ? "" : " that " + difference(claim.subject(), over);
    String openEnds =
        sides.stream().distinct().map(cell -> openEnd(cell, metric)).collect(joining());
    String needs = "; the claim needs " + bounds(claim) + "." + openEnds;
    boolean atLeast = sides.getFirst().openRounds(metric) > 0;
    boolean atMost = over != null && sides.getLast().openRounds(metric) > 0;
    if ((atLeast && atMost) || ((atLeast || atMost) && measured.value() == 0)) {
      return figure + (over == null ? "" : " against" + denominator) + " is not known" + needs;
    }
    String verb = atLeast ? " is at least " : atMost ? " is at most " : " is ";
    int rounds = sample.size();
    String interval =
        "%s%% interval %s, %s"
            .formatted(
                sample.confidencePct(), measured.range(unit), Numbers.count(rounds, "round"));
    String result = unit.format(measured.value()) + denominator;
    return figure + verb + result + (rounds < 2 ? "" : English.aside(interval)) + needs;
  }

  /** Says why a side's figure is only a lower bound, or returns an empty string if it is not. */
  private static String openEnd(Cell cell, Metric metric) {
    long open = cell.openRounds(metric);
    String why =
        metric == Metric.RECOVERY
            ? cell.contender() + " had not recovered when the window ended"
            : "the harness gave out before " + cell.contender() + " did";
    String rounds = Numbers.count(cell.rounds().size(), "round");
    return open == 0 ? "" : " In %s of %s %s.".formatted(open, rounds, why);
  }

  /** Returns the unit of the claim's bounds. Its metric must be a known one. */
  public static Unit unit(Claim claim) {
    return claim.over() == null ? Metric.named(claim.metric()).orElseThrow().unit() : Unit.RATIO;
  }

  public static String bounds(Claim claim) {
    Unit unit = unit(claim);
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
    return (side.request() == null ? "" : side.request() + " requests on ") + side.contender();
  }

  /** Names the denominator by what sets it apart from the numerator. */
  private static String difference(Selector numerator, Selector over) {
    LoadPoint point = LoadPoint.of(over);
    if (LoadPoint.of(numerator).equals(point)) {
      return "of " + who(over);
    }
    return (who(numerator).equals(who(over)) ? "" : "of " + who(over) + " ") + point.phrase();
  }
}
