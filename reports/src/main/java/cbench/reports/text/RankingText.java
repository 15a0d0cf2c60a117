package cbench.reports.text;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.PooledRequests;
import cbench.reports.analysis.Ranking;
import cbench.reports.page.English;
import cbench.reports.stats.Contrast.Direction;
import cbench.results.metrics.Metric.Better;
import cbench.results.metrics.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Puts a ranking into words. */
public final class RankingText {
  private final Ranking ranking;
  private final Cell leader;

  /** The leader, and those that tie with it. */
  private final List<Cell> front;

  private RankingText(Ranking ranking) {
    this.ranking = ranking;
    leader = ranking.leader();
    front = withLeader(ranking.with(Direction.TIE));
  }

  /** Says who leads, ties and trails, and then what flatters those in front. */
  public static String of(Ranking ranking) {
    var text = new RankingText(ranking);
    String finding = ranking.judged() ? text.standings() : text.range();
    return English.capital(ranking.conditions()) + ", " + finding + "." + text.reservations();
  }

  /** Returns the leader's figure, and beside a rate its share of what theory allows. */
  static String best(Ranking ranking) {
    Cell leader = ranking.leader();
    String share =
        ranking.metric().unit() == Unit.PER_SECOND ? leader.shareOfLimit().orElse("") : "";
    return leader.text(ranking.metric(), ranking.request()) + English.aside(share);
  }

  private String range() {
    Cell last = ranking.cells().getLast();
    String from = figure(leader) + English.aside(leader.contender());
    String to = figure(last) + English.aside(last.contender());
    return ranking.label() + " ran from " + from + " to " + to + "; one round gives no ranking";
  }

  private String standings() {
    List<Cell> close = ranking.with(Direction.TOO_CLOSE);
    var clauses = new ArrayList<String>();
    if (front.size() == 1 && !close.isEmpty()) {
      // The order among them is chance, so none is named as the leader.
      String names = Cell.names(withLeader(close));
      clauses.add(
          extreme() + " is too close to call between " + names + ", at about " + best(ranking));
    } else {
      clauses.add(lead());
      if (!close.isEmpty()) {
        clauses.add("the gap to " + Cell.names(close) + " is too close to call");
      }
    }
    List<Cell> unknown = ranking.with(Direction.UNKNOWN);
    if (!unknown.isEmpty()) {
      clauses.add("the gap to " + Cell.names(unknown) + " can't be judged");
    }
    List<Cell> behind = ranking.with(ranking.behind());
    List<Cell> trailing = Cell.where(behind, cell -> !cell.hasNoCapacity());
    if (!trailing.isEmpty()) {
      Cell last = trailing.getLast();
      String verb =
          trailing.size() == 1 ? " trails at " : " trail, " + last.contender() + " furthest at ";
      String gap =
          ContrastText.text(ranking.metric(), ranking.contrast(last, leader).orElseThrow());
      clauses.add(Cell.names(trailing) + verb + figure(last) + ", or " + gap);
    }
    List<Cell> never = Cell.where(behind, Cell::hasNoCapacity);
    if (!never.isEmpty()) {
      clauses.add(Cell.names(never) + " met the target at no rate");
    }
    return String.join("; ", clauses);
  }

  private String extreme() {
    return (ranking.metric().better() == Better.HIGHER ? "the highest " : "the lowest ")
        + ranking.label();
  }

  private String lead() {
    if (front.size() == ranking.all().size()) {
      String who = front.size() == 2 ? Cell.names(front) : "all " + front.size() + " contenders";
      return who + " tie on " + ranking.label() + ", at about " + best(ranking);
    }
    if (front.size() > 1) {
      return Cell.names(front) + " tie for " + extreme() + ", about " + best(ranking);
    }
    String verb = ranking.won() ? " has " : " shows ";
    return leader.contender() + verb + extreme() + ", " + best(ranking);
  }

  /** A finding is quoted without the notes below it, so it carries its own reservations. */
  private String reservations() {
    var text = new StringBuilder();
    var failing = new ArrayList<String>();
    for (Cell cell : front) {
      PooledRequests requests = cell.pooled(ranking.request());
      if (ranking.metric().isLatency() && requests.failing()) {
        failing.add(cell.contender() + English.aside(requests.failedShare()));
      }
    }
    if (!failing.isEmpty()) {
      text.append(" That leaves out the failed requests of " + English.list(failing) + ".");
    }
    if (ranking.metric().ofAnswers() && leader.answersEarly()) {
      text.append(" All of them answer before the work is done.");
    }
    List<Cell> held = Cell.where(front, Cell::harnessBound);
    if (!held.isEmpty()) {
      text.append(" The harness held back " + Cell.names(held) + ", which may do better.");
    }
    ranking.cells().stream()
        .flatMap(cell -> cell.mayDoBetter().stream())
        .limit(1)
        .forEach(text::append);
    return text.toString();
  }

  private List<Cell> withLeader(List<Cell> others) {
    return Stream.concat(Stream.of(leader), others.stream()).toList();
  }

  private String figure(Cell cell) {
    return cell.text(ranking.metric(), ranking.request());
  }
}
