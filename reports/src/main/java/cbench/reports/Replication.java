package cbench.reports;

import cbench.reports.stats.Contrast;
import cbench.reports.stats.Contrast.Outcome;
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
  static List<Replication> ofClaims(Grid first, Grid second) {
    var later = new ArrayList<>(Verdicts.of(second));
    var all = new ArrayList<Replication>();
    for (Verdict before : Verdicts.of(first)) {
      Optional<Verdict> after =
          later.stream().filter(v -> key(v.claim()).equals(key(before.claim()))).findFirst();
      after.ifPresent(later::remove);
      if (before.outcome() != Verdict.Outcome.UNDECIDED) {
        Verdict.Outcome now = after.map(Verdict::outcome).orElse(Verdict.Outcome.UNDECIDED);
        String text =
            "“"
                + before.claim().claim()
                + "” "
                + (before.outcome() == Verdict.Outcome.HOLDS ? "held" : "was refuted")
                + " in the first run";
        all.add(
            now == before.outcome()
                ? new Replication(Status.HELD, text + ", and again.")
                : new Replication(
                    now == Verdict.Outcome.UNDECIDED ? Status.UNDECIDED : Status.CHANGED,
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
  static Optional<Replication> ofRanking(Ranking ranking, Grid second, @Nullable Point partner) {
    List<Cell> decided =
        ranking.others().stream().filter(cell -> ranking.outcome(cell).decided()).toList();
    if (decided.isEmpty()) {
      return Optional.empty();
    }
    var changed = new ArrayList<String>();
    var open = new ArrayList<String>();
    for (Cell cell : decided) {
      Outcome now =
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
              .map(Contrast::outcome)
              .orElse(Outcome.UNKNOWN);
      if (!now.decided()) {
        open.add(cell.contender());
      } else if (now != ranking.outcome(cell)) {
        changed.add(
            cell.contender()
                + " went from "
                + Gaps.word(ranking.outcome(cell))
                + " to "
                + Gaps.word(now));
      }
    }
    String text =
        Words.capital(ranking.subject())
            + " "
            + ranking.conditions()
            + ", against "
            + ranking.leader().contender()
            + ": ";
    if (!changed.isEmpty()) {
      return Optional.of(new Replication(Status.CHANGED, text + Words.list(changed) + "."));
    }
    return Optional.of(
        open.isEmpty()
            ? new Replication(Status.HELD, text + "the same ties and gaps.")
            : new Replication(
                Status.UNDECIDED, text + "the second run can't place " + Words.list(open) + "."));
  }
}
