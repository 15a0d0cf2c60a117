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

/** Says who came through the bursts and stalls of a point, at what loss, and how soon. */
public final class RecoveryText {
  private RecoveryText() {}

  /** Describes a point, which must have a burst or a stall. */
  static String sentences(MeasuredRun run, LoadPoint point) {
    Ranking ranking = Ranking.sorted(run, point, Metric.RECOVERY, null);
    return English.capital(point.phrase())
        + ", "
        + losses(ranking.all())
        + ". "
        + recoveries(ranking);
  }

  /** Returns the bursts and stalls, which are the same for every contender and round. */
  public static List<Disturbance> disturbances(List<Cell> cells) {
    return Cell.roundsOf(cells)
        .map(m -> m.disturbances())
        .max(Comparator.comparingInt(List::size))
        .orElse(List.of());
  }

  /** Says how soon each recovered: "After the burst, a recovered in 0.50 s and b in 2.10 s." */
  private static String recoveries(Ranking ranking) {
    List<Cell> all = ranking.all();
    List<Disturbance> disturbances = disturbances(all);
    List<String> causes = disturbances.stream().map(Disturbance::what).distinct().toList();
    String after = "After " + English.list(causes) + ", ";
    double end = disturbances.stream().mapToDouble(Disturbance::toS).max().orElseThrow();
    double left = all.getFirst().rounds().getFirst().durationS() - end;
    if (left <= 0) {
      return after + "the window left no time to see a recovery.";
    }
    List<Cell> always = Cell.where(all, cell -> cell.openRounds(Metric.RECOVERY) == 0);
    List<Cell> never =
        Cell.where(all, cell -> cell.openRounds(Metric.RECOVERY) == cell.rounds().size());
    List<Cell> sometimes = Cell.where(all, cell -> !always.contains(cell) && !never.contains(cell));
    var clauses = new ArrayList<String>();
    if (!always.isEmpty()) {
      clauses.add(times(always));
    }
    if (!sometimes.isEmpty()) {
      clauses.add(names(sometimes) + " recovered in only some rounds");
    }
    if (!never.isEmpty()) {
      String later = Unit.SECONDS.format(left) + " later";
      clauses.add(names(never) + " had not recovered when the window ended, " + later);
    }
    return after + String.join("; ", clauses) + "." + fastest(ranking);
  }

  private static String losses(List<Cell> cells) {
    List<Cell> lossless = Cell.where(cells, cell -> cell.counts().notOk() == 0);
    List<String> losses =
        cells.stream()
            .filter(cell -> !lossless.contains(cell))
            .sorted(Comparator.comparingDouble(cell -> -cell.counts().notOkPct()))
            .map(cell -> cell.contender() + English.aside(CellFormat.notOkShare(cell.counts())))
            .toList();
    if (losses.isEmpty()) {
      String who = cells.size() > 2 ? "all " + cells.size() + " contenders" : names(cells);
      return who + " answered every request";
    }
    String opening = lossless.isEmpty() ? "" : names(lossless) + " answered every request, while ";
    String count = Numbers.count(losses.size(), "contender");
    return losses.size() > English.LISTED
        ? opening + count + " lost requests, most of all " + losses.getFirst()
        : opening + English.list(losses) + " lost requests";
  }

  private static String times(List<Cell> cells) {
    var times = new ArrayList<>(cells.stream().map(c -> c.contender() + " " + time(c)).toList());
    if (cells.size() > English.LISTED) {
      return names(cells) + " recovered, from " + times.getFirst() + " to " + times.getLast();
    }
    times.set(0, cells.getFirst().contender() + " recovered " + time(cells.getFirst()));
    return English.list(times);
  }

  private static String time(Cell cell) {
    if (requireNonNull(cell.figure(Metric.RECOVERY, null)) == 0) {
      return "at once";
    }
    Interval spread = cell.spread(Metric.RECOVERY, null);
    String range =
        spread == null || spread.low() == spread.high() ? "" : spread.range(Unit.SECONDS);
    return "in " + cell.text(Metric.RECOVERY, null) + English.aside(range);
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
      clauses.add("ties with " + Cell.names(tied));
    }
    List<Cell> open = Cell.where(ranking.others(), cell -> !ranking.direction(cell).decided());
    if (!open.isEmpty()) {
      clauses.add("can't be told from " + names(open));
    }
    return clauses.isEmpty()
        ? ""
        : " For the quickest, " + leader + " " + English.list(clauses) + ".";
  }

  private static String names(List<Cell> cells) {
    return cells.size() > English.LISTED
        ? Numbers.count(cells.size(), "contender")
        : Cell.names(cells);
  }
}
