package cbench.reports.text;

import static java.util.Objects.requireNonNull;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.LoadPoint;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.analysis.Ranking;
import cbench.reports.page.English;
import cbench.reports.stats.Contrast.Direction;
import cbench.reports.stats.Interval;
import cbench.results.Course.Disturbance;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Numbers;
import cbench.results.metrics.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/** Who came through the bursts and stalls of a point, at what loss, and how soon. */
public final class RecoveryText {
  private RecoveryText() {}

  /** The point must be disturbed. */
  static String sentences(MeasuredRun run, LoadPoint point) {
    Ranking ranking = Ranking.sorted(run, point, Metric.RECOVERY, null);
    return English.capital(point.phrase())
        + ", "
        + losses(ranking.all())
        + ". "
        + recoveries(ranking);
  }

  /** The bursts and stalls, which are the same for every contender and round. */
  public static List<Disturbance> disturbances(List<Cell> cells) {
    return cells.stream()
        .flatMap(cell -> cell.rounds().stream())
        .map(m -> m.disturbances())
        .max(Comparator.comparingInt(List::size))
        .orElse(List.of());
  }

  /** "After the burst, a recovered in 0.50 s and b in 2.10 s; c had not…". */
  private static String recoveries(Ranking ranking) {
    List<Disturbance> disturbances = disturbances(ranking.all());
    List<String> causes = disturbances.stream().map(Disturbance::what).distinct().toList();
    String after = "After " + English.list(causes) + ", ";
    double end = disturbances.stream().mapToDouble(Disturbance::toS).max().orElseThrow();
    double left = ranking.all().getFirst().rounds().getFirst().durationS() - end;
    if (left <= 0) {
      return after + "the window left no time to see a recovery.";
    }
    var clauses = new ArrayList<String>();
    List<Cell> recovered = where(ranking.all(), cell -> cell.openRounds(Metric.RECOVERY) == 0);
    if (!recovered.isEmpty()) {
      clauses.add(times(recovered));
    }
    List<Cell> sometimes =
        where(ranking.all(), cell -> !recovered.contains(cell) && !cell.neverRecovered());
    if (!sometimes.isEmpty()) {
      clauses.add(names(sometimes) + " recovered in only some rounds");
    }
    List<Cell> never = where(ranking.all(), Cell::neverRecovered);
    if (!never.isEmpty()) {
      clauses.add(
          names(never)
              + " had not recovered when the window ended, "
              + Unit.SECONDS.format(left)
              + " later");
    }
    return after + String.join("; ", clauses) + "." + fastest(ranking);
  }

  private static String losses(List<Cell> cells) {
    List<Cell> whole = where(cells, cell -> lost(cell) == 0);
    List<String> losses =
        cells.stream()
            .filter(cell -> lost(cell) > 0)
            .sorted(Comparator.comparingDouble(RecoveryText::lostPct).reversed())
            .map(
                cell ->
                    cell.contender()
                        + English.aside(CellFormat.notOkShare(cell.pooled(null).counts())))
            .toList();
    if (losses.isEmpty()) {
      return (cells.size() > 2 ? "all " + cells.size() + " contenders" : names(cells))
          + " answered every request";
    }
    return (whole.isEmpty() ? "" : names(whole) + " answered every request, while ")
        + (losses.size() > English.LISTED
            ? Numbers.count(losses.size(), "contender")
                + " lost requests, most of all "
                + losses.getFirst()
            : English.list(losses) + " lost requests");
  }

  private static long lost(Cell cell) {
    return cell.pooled(null).counts().notOk();
  }

  private static double lostPct(Cell cell) {
    return cell.pooled(null).counts().notOkPct();
  }

  private static String times(List<Cell> cells) {
    Cell first = cells.getFirst();
    if (cells.size() > English.LISTED) {
      Cell last = cells.getLast();
      return names(cells)
          + " recovered, from "
          + first.contender()
          + " "
          + time(first)
          + " to "
          + last.contender()
          + " "
          + time(last);
    }
    return English.list(
        cells.stream()
            .map(cell -> cell.contender() + (cell.equals(first) ? " recovered " : " ") + time(cell))
            .toList());
  }

  private static String time(Cell cell) {
    Interval spread = cell.spread(Metric.RECOVERY, null);
    if (requireNonNull(cell.figure(Metric.RECOVERY, null)) == 0) {
      return "at once";
    }
    return "in "
        + cell.text(Metric.RECOVERY, null)
        + (spread == null || spread.low() == spread.high()
            ? ""
            : English.aside(spread.range(Unit.SECONDS)));
  }

  private static String fastest(Ranking ranking) {
    if (ranking.hasNoWinner() || ranking.others().isEmpty() || !ranking.judged()) {
      return "";
    }
    String leader = ranking.leader().contender();
    if (ranking.won()) {
      return " The quickest is clearly " + leader + ".";
    }
    var clauses = new ArrayList<String>();
    List<Cell> tied = ranking.with(Direction.TIE);
    if (!tied.isEmpty()) {
      clauses.add(leader + " ties with " + Cell.names(tied));
    }
    List<Cell> open = where(ranking.others(), cell -> !ranking.direction(cell).decided());
    if (!open.isEmpty()) {
      clauses.add((tied.isEmpty() ? leader + " " : "") + "can't be told from " + names(open));
    }
    return clauses.isEmpty() ? "" : " For the quickest, " + String.join(" and ", clauses) + ".";
  }

  private static List<Cell> where(List<Cell> cells, Predicate<Cell> test) {
    return cells.stream().filter(test).toList();
  }

  private static String names(List<Cell> cells) {
    return cells.size() > English.LISTED
        ? Numbers.count(cells.size(), "contender")
        : Cell.names(cells);
  }
}
