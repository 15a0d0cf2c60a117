package cbench.reports.text;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.LoadPoint;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.analysis.Ranking;
import cbench.reports.page.English;
import cbench.results.Capacity;
import cbench.results.Measurement;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Numbers;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Searches for a capacity, in words. */
public final class CapacityText {
  public static final String OWN_RATE =
      "The figures beside it are those of the confirming probe, each at its own rate, so they don't compare contenders at equal load.";

  private CapacityText() {}

  public static String definition(MeasuredRun run) {
    return "Capacity is the highest open-loop rate with "
        + run.target()
        + ", at most 0.1% of failures and no growing backlog.";
  }

  /** " Each was confirmed by a probe of 10 s.", or nothing where none was. */
  public static String confirmation(List<Cell> cells) {
    String seconds = confirmedOver(cells);
    return seconds.isEmpty() ? "" : " Each was confirmed by a probe of " + seconds + " s.";
  }

  /** The seconds that the confirming probes lasted: "10", "8–12", or nothing where none met it. */
  static String confirmedOver(List<Cell> cells) {
    var seconds =
        cells.stream()
            .flatMap(cell -> cell.rounds().stream())
            .filter(m -> m.capacity() != null && m.capacity().rps() > 0)
            .mapToDouble(m -> Math.rint(m.durationS() * 10) / 10)
            .summaryStatistics();
    if (seconds.getCount() == 0) {
      return "";
    }
    return (seconds.getMin() == seconds.getMax() ? "" : Numbers.plain(seconds.getMin()) + "–")
        + Numbers.plain(seconds.getMax());
  }

  /** The finding where there is no ranking: one contender, or none that met the target. */
  static Optional<String> unranked(MeasuredRun run, LoadPoint point) {
    Ranking all = Ranking.sorted(run, point, Metric.CAPACITY, null);
    if (all.cells().isEmpty()) {
      return Optional.empty();
    }
    String opening = English.capital(all.conditions()) + ", ";
    Cell best = all.leader();
    if (all.hasNoWinner()) {
      return Optional.of(
          opening
              + (all.others().isEmpty() ? best.contender() + " has no" : "no contender has any")
              + " capacity: no rate was confirmed to meet the target.");
    }
    return Optional.of(
        opening + best.contender() + " has a capacity of " + RankingText.best(all) + ".");
  }

  /** The probe at the lowest rate that missed the target, of those above their round's capacity. */
  public static Optional<Capacity.Probe> nearestMiss(Cell cell) {
    return searches(cell)
        .flatMap(
            found ->
                counted(found)
                    .filter(probe -> probe.missed() != null && probe.rate() > found.rps()))
        .min(Comparator.comparingDouble(Capacity.Probe::rate));
  }

  /** The valid probes of all rounds. */
  public static Stream<Capacity.Probe> probes(Cell cell) {
    return searches(cell).flatMap(CapacityText::counted);
  }

  /** A probe that did not meet the target and was at once taken again was invalid, not a miss. */
  private static Stream<Capacity.Probe> counted(Capacity found) {
    List<Capacity.Probe> all = found.probes();
    return IntStream.range(0, all.size())
        .filter(i -> i + 1 == all.size() || !repeats(all.get(i + 1), all.get(i)))
        .mapToObj(all::get);
  }

  private static boolean repeats(Capacity.Probe next, Capacity.Probe probe) {
    return probe.missed() != null
        && next.rate() == probe.rate()
        && next.seconds() == probe.seconds();
  }

  private static Stream<Capacity> searches(Cell cell) {
    return cell.rounds().stream().map(Measurement::capacity).filter(Objects::nonNull);
  }
}
