package cbench.reports.text;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.LoadPoint;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.analysis.Ranking;
import cbench.reports.page.English;
import cbench.results.Capacity;
import cbench.results.Capacity.Probe;
import cbench.results.Measurement;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Numbers;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Puts searches for a capacity into words. */
public final class CapacityText {

  private CapacityText() {}

  public static String definition(MeasuredRun run) {
    return "Capacity is the highest open-loop rate with %s, at most 0.1%% of failures and no growing backlog."
        .formatted(run.target());
  }

  /** Returns " Each was confirmed by a probe of 10 s.", or an empty string if none was. */
  public static String confirmation(List<Cell> cells) {
    String seconds = confirmedOver(cells);
    return seconds.isEmpty() ? "" : " Each was confirmed by a probe of " + seconds + " s.";
  }

  /**
   * Returns the confirming probes' seconds, such as "10" or "8–12", or an empty string for none.
   */
  static String confirmedOver(List<Cell> cells) {
    var seconds =
        Cell.roundsOf(cells)
            .filter(m -> m.capacity() != null && m.capacity().rps() > 0)
            .mapToDouble(m -> Math.rint(m.durationS() * 10) / 10)
            .summaryStatistics();
    if (seconds.getCount() == 0) {
      return "";
    }
    return (seconds.getMin() == seconds.getMax() ? "" : Numbers.plain(seconds.getMin()) + "–")
        + Numbers.plain(seconds.getMax());
  }

  /** Returns the finding for one contender, or for several of which none met the target. */
  static Optional<String> unranked(MeasuredRun run, LoadPoint point) {
    Ranking all = Ranking.sorted(run, point, Metric.CAPACITY, null);
    if (all.cells().isEmpty()) {
      return Optional.empty();
    }
    String opening = English.capital(all.conditions()) + ", ";
    String best = all.leader().contender();
    if (all.hasNoWinner()) {
      String who = all.others().isEmpty() ? best + " has no" : "no contender has any";
      return Optional.of(opening + who + " capacity: no rate was confirmed to meet the target.");
    }
    return Optional.of(opening + best + " has a capacity of " + RankingText.best(all) + ".");
  }

  /** Returns the lowest probe above its round's capacity that missed the target. */
  public static Optional<Probe> nearestMiss(Cell cell) {
    return searches(cell)
        .flatMap(found -> valid(found).filter(probe -> probe.rate() > found.rps()))
        .filter(probe -> probe.missed() != null)
        .min(Comparator.comparingDouble(Probe::rate));
  }

  /** Returns the valid probes of all rounds. */
  public static Stream<Probe> probes(Cell cell) {
    return searches(cell).flatMap(CapacityText::valid);
  }

  /** A probe that did not meet the target and was at once taken again was invalid, not a miss. */
  private static Stream<Probe> valid(Capacity found) {
    List<Probe> all = found.probes();
    return IntStream.range(0, all.size())
        .filter(i -> i + 1 == all.size() || !repeats(all.get(i + 1), all.get(i)))
        .mapToObj(all::get);
  }

  private static boolean repeats(Probe next, Probe probe) {
    return probe.missed() != null
        && next.rate() == probe.rate()
        && next.seconds() == probe.seconds();
  }

  private static Stream<Capacity> searches(Cell cell) {
    return cell.rounds().stream().map(Measurement::capacity).filter(Objects::nonNull);
  }
}
