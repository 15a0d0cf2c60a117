package cbench.reports.compare;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.ClaimJudge;
import cbench.reports.analysis.LoadPoint;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.analysis.Ranking;
import cbench.reports.analysis.Verdict;
import cbench.reports.page.English;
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
        all.add(ofClaim(before, after.orElse(null)));
      }
    }
    return all;
  }

  private static Replication ofClaim(Verdict before, @Nullable Verdict after) {
    String verb = before.status() == Verdict.Status.HOLDS ? "held" : "was refuted";
    String text = "“" + before.claim().claim() + "” " + verb + " in the first run";
    if (after == null) {
      return new Replication(Status.UNDECIDED, text + "; the second does not make this claim.");
    }
    if (after.status() == before.status()) {
      return new Replication(Status.HELD, text + ", and again.");
    }
    Status status = after.status() == Verdict.Status.UNDECIDED ? Status.UNDECIDED : Status.CHANGED;
    String now = " and now " + after.status().predicate() + ". " + after.why();
    return new Replication(status, text + now);
  }

  private static List<Object> key(Claim claim) {
    return List.of(claim.claim(), claim.metric(), claim.lowest(), claim.highest());
  }

  /** Judges each tie and gap to the first run's leader again, or returns empty if there is none. */
  static Optional<Replication> ofRanking(
      Ranking ranking, MeasuredRun second, @Nullable LoadPoint partner) {
    List<Cell> decided = Cell.where(ranking.others(), cell -> ranking.direction(cell).decided());
    if (decided.isEmpty()) {
      return Optional.empty();
    }
    String name = ranking.leader().contender();
    Cell leader = partner == null ? null : second.find(partner, name).orElse(null);
    var changed = new ArrayList<String>();
    var open = new ArrayList<String>();
    for (Cell cell : decided) {
      Cell again = partner == null ? null : second.find(partner, cell.contender()).orElse(null);
      Direction before = ranking.direction(cell);
      Direction now =
          again == null || leader == null ? Direction.UNKNOWN : ranking.direction(again, leader);
      if (!now.decided()) {
        open.add(cell.contender());
      } else if (now != before) {
        String change = ContrastText.word(before) + " to " + ContrastText.word(now);
        changed.add(cell.contender() + " went from " + change);
      }
    }
    String text =
        English.capital(ranking.label()) + " " + ranking.conditions() + ", against " + name + ": ";
    if (!changed.isEmpty()) {
      return Optional.of(new Replication(Status.CHANGED, text + English.list(changed) + "."));
    }
    String unplaced = "the second run can't place " + English.list(open) + ".";
    return Optional.of(
        open.isEmpty()
            ? new Replication(Status.HELD, text + "the same ties and gaps.")
            : new Replication(Status.UNDECIDED, text + unplaced));
  }
}
