package cbench.reports.text;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.Ranking;
import cbench.reports.page.English;
import cbench.reports.stats.Contrast.Direction;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Metric.Better;
import cbench.results.metrics.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Puts a ranking into words. */
public final class RankingText {
  private final Ranking ranking;
  private final Cell leader;

  private RankingText(Ranking ranking) {
    this.ranking = ranking;
    this.leader = ranking.leader();
  }

  /** Who leads, ties and trails, and then what flatters those in front. */
  public static String of(Ranking ranking) {
    var text = new RankingText(ranking);
    List<Cell> front =
        Stream.concat(Stream.of(ranking.leader()), ranking.with(Direction.TIE).stream()).toList();
    return English.capital(ranking.conditions())
        + ", "
        + (ranking.judged() ? text.standings(front) : text.range())
        + "."
        + text.reservations(front);
  }

  /** The leader's figure; a rate stands beside what theory allows. */
  static String best(Ranking ranking) {
    Cell leader = ranking.leader();
    return leader.text(ranking.metric(), ranking.request())
        + (ranking.metric().unit() == Unit.PER_SECOND
            ? leader.shareOfLimit().map(English::aside).orElse("")
            : "");
  }

  private String range() {
    Cell last = ranking.cells().getLast();
    return ranking.subject()
        + " ran from "
        + figure(leader)
        + English.aside(leader.contender())
        + " to "
        + figure(last)
        + English.aside(last.contender())
        + "; one round gives no ranking";
  }

  private String standings(List<Cell> front) {
    List<Cell> close = ranking.with(Direction.TOO_CLOSE);
    var clauses = new ArrayList<String>();
    if (front.size() == 1 && !close.isEmpty()) {
      clauses.add(tooClose(close));
    } else {
      clauses.add(lead(front));
      if (!close.isEmpty()) {
        clauses.add("the gap to " + Cell.names(close) + " is too close to call");
      }
    }
    List<Cell> unknown = ranking.with(Direction.UNKNOWN);
    if (!unknown.isEmpty()) {
      clauses.add("the gap to " + Cell.names(unknown) + " can't be judged");
    }
    List<Cell> behind = ranking.with(ranking.behind());
    List<Cell> trailing = behind.stream().filter(cell -> !cell.hasNoCapacity()).toList();
    if (!trailing.isEmpty()) {
      Cell last = trailing.getLast();
      clauses.add(
          Cell.names(trailing)
              + (trailing.size() == 1
                  ? " trails at "
                  : " trail, " + last.contender() + " furthest at ")
              + figure(last)
              + ", or "
              + ContrastText.text(ranking.metric(), ranking.contrast(last, leader).orElseThrow()));
    }
    List<Cell> never = behind.stream().filter(Cell::hasNoCapacity).toList();
    if (!never.isEmpty()) {
      clauses.add(Cell.names(never) + " met the target at no rate");
    }
    return String.join("; ", clauses);
  }

  /** The order among them is chance, so none is named as the leader. */
  private String tooClose(List<Cell> close) {
    return extreme()
        + " is too close to call between "
        + Cell.names(Stream.concat(Stream.of(leader), close.stream()).toList())
        + ", at about "
        + best(ranking);
  }

  private String extreme() {
    return (ranking.metric().better() == Better.HIGHER ? "the highest " : "the lowest ")
        + ranking.subject();
  }

  private String lead(List<Cell> front) {
    if (front.size() == ranking.all().size()) {
      return (front.size() == 2 ? Cell.names(front) : "all " + front.size() + " contenders")
          + " tie on "
          + ranking.subject()
          + ", at about "
          + best(ranking);
    }
    return front.size() > 1
        ? Cell.names(front) + " tie for " + extreme() + ", about " + best(ranking)
        : leader.contender()
            + (ranking.won() ? " has " : " measured ")
            + extreme()
            + ", "
            + best(ranking);
  }

  /** A finding is quoted without the notes below it, so it carries these itself. */
  private String reservations(List<Cell> front) {
    Metric metric = ranking.metric();
    var text = new StringBuilder();
    List<String> failing =
        front.stream()
            .filter(cell -> metric.isLatency() && cell.pooled(ranking.request()).failing())
            .map(
                cell ->
                    cell.contender() + English.aside(cell.pooled(ranking.request()).failedShare()))
            .toList();
    if (!failing.isEmpty()) {
      text.append(" That leaves out the failed requests of " + English.list(failing) + ".");
    }
    if (metric.ofAnswers() && leader.answersEarly()) {
      text.append(" All of them answer before the work is done.");
    }
    List<Cell> held = front.stream().filter(Cell::harnessBound).toList();
    if (!held.isEmpty()) {
      text.append(" The harness held back " + Cell.names(held) + ", which may do better.");
    }
    ranking.cells().stream()
        .flatMap(
            cell ->
                cell
                    .handicap()
                    .map(why -> " But " + cell.contender() + " may do better: " + why + ".")
                    .stream())
        .limit(1)
        .forEach(text::append);
    return text.toString();
  }

  private String figure(Cell cell) {
    return cell.text(ranking.metric(), ranking.request());
  }
}
