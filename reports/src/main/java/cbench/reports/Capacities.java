package cbench.reports;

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
final class Capacities {
  static final String OWN_RATE =
      "The figures beside it are those of the confirming probe, each at its own rate, so they don't compare contenders at equal load.";

  private Capacities() {}

  static String definition(Grid grid) {
    return "Capacity is the highest open-loop rate with "
        + grid.target()
        + ", at most 0.1% of failures and no growing backlog.";
  }

  /** " Each was confirmed by a probe of 10 s.", or nothing where none was. */
  static String confirmation(List<Cell> cells) {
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
  static Optional<String> unranked(Grid grid, Point point) {
    Ranking all = Ranking.sorted(grid, point, Metric.CAPACITY, null);
    if (all.cells().isEmpty()) {
      return Optional.empty();
    }
    String opening = Words.capital(all.conditions()) + ", ";
    Cell best = all.leader();
    if (all.hollow()) {
      return Optional.of(
          opening
              + (all.others().isEmpty() ? best.contender() + " has no" : "no contender has any")
              + " capacity: no rate was confirmed to meet the target.");
    }
    return Optional.of(
        opening + best.contender() + " has a capacity of " + RankingText.best(all) + ".");
  }

  /** The probe at the lowest rate that missed the target, of those above their round's capacity. */
  static Optional<Capacity.Probe> nearestMiss(Cell cell) {
    return searches(cell)
        .flatMap(
            found ->
                counted(found)
                    .filter(probe -> probe.missed() != null && probe.rate() > found.rps()))
        .min(Comparator.comparingDouble(Capacity.Probe::rate));
  }

  /** The valid probes of all rounds. */
  static Stream<Capacity.Probe> probes(Cell cell) {
    return searches(cell).flatMap(Capacities::counted);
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
