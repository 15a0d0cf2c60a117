package cbench.reports.compare;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.ClaimJudge;
import cbench.reports.analysis.LoadPoint;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.analysis.Ranking;
import cbench.reports.analysis.Verdict;
import cbench.reports.page.English;
import cbench.reports.stats.Contrast;
import cbench.reports.stats.Contrast.Direction;
import cbench.reports.text.ContrastText;
import cbench.results.Claim;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What became in a second run of something that the first had decided: a claim or a ranking.
 *
 * @param text what it was, and where the second run departs from it
 */
record Replication(Status status, String text) {

  /** A second run that decides nothing contradicts nothing. */
  enum Status {
    HELD,
    CHANGED,
    UNDECIDED
  }

  /** Claims are matched by text, metric and bounds, and equal ones in order. */
  static List<Replication> ofClaims(MeasuredRun first, MeasuredRun second) {
    var later = new ArrayList<>(ClaimJudge.of(second));
    var all = new ArrayList<Replication>();
    for (Verdict before : ClaimJudge.of(first)) {
      Optional<Verdict> after =
          later.stream().filter(v -> key(v.claim()).equals(key(before.claim()))).findFirst();
      after.ifPresent(later::remove);
      if (before.status() != Verdict.Status.UNDECIDED) {
        Verdict.Status now = after.map(Verdict::status).orElse(Verdict.Status.UNDECIDED);
        String text =
            "“"
                + before.claim().claim()
                + "” "
                + (before.status() == Verdict.Status.HOLDS ? "held" : "was refuted")
                + " in the first run";
        all.add(
            now == before.status()
                ? new Replication(Status.HELD, text + ", and again.")
                : new Replication(
                    now == Verdict.Status.UNDECIDED ? Status.UNDECIDED : Status.CHANGED,
                    text
                        + after
                            .map(v -> " and now " + now.predicate() + ". " + v.why())
                            .orElse("; the second does not make this claim.")));
      }
    }
    return all;
  }

  private static List<Object> key(Claim claim) {
    return List.of(claim.claim(), claim.metric(), claim.lowest(), claim.highest());
  }

  /** Each tie and each gap to the first run's leader, judged again within the second run. */
  static Optional<Replication> ofRanking(
      Ranking ranking, MeasuredRun second, @Nullable LoadPoint partner) {
    List<Cell> decided =
        ranking.others().stream().filter(cell -> ranking.direction(cell).decided()).toList();
    if (decided.isEmpty()) {
      return Optional.empty();
    }
    var changed = new ArrayList<String>();
    var open = new ArrayList<String>();
    for (Cell cell : decided) {
      Direction now =
          Optional.ofNullable(partner)
              .flatMap(
                  point ->
                      second
                          .find(point, cell.contender())
                          .flatMap(
                              again ->
                                  second
                                      .find(point, ranking.leader().contender())
                                      .flatMap(leader -> ranking.contrast(again, leader))))
              .map(Contrast::direction)
              .orElse(Direction.UNKNOWN);
      if (!now.decided()) {
        open.add(cell.contender());
      } else if (now != ranking.direction(cell)) {
        changed.add(
            cell.contender()
                + " went from "
                + ContrastText.word(ranking.direction(cell))
                + " to "
                + ContrastText.word(now));
      }
    }
    String text =
        English.capital(ranking.subject())
            + " "
            + ranking.conditions()
            + ", against "
            + ranking.leader().contender()
            + ": ";
    if (!changed.isEmpty()) {
      return Optional.of(new Replication(Status.CHANGED, text + English.list(changed) + "."));
    }
    return Optional.of(
        open.isEmpty()
            ? new Replication(Status.HELD, text + "the same ties and gaps.")
            : new Replication(
                Status.UNDECIDED, text + "the second run can't place " + English.list(open) + "."));
  }
}
