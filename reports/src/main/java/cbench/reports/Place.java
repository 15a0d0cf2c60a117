package cbench.reports;

import cbench.reports.page.Entry;
import cbench.reports.page.Entry.Tone;
import cbench.reports.stats.Contrast.Outcome;

/** Where a contender stands against the one that measured best. */
enum Place {
  BEST,
  /** It measured best, but some cannot be told from it. */
  LEADS,
  TIED,
  /** It cannot be told from the one that measured best. */
  UNDECIDED,
  BEHIND;

  /** The cell must be one of the ranking's placed ones. */
  static Place of(Ranking ranking, Cell cell) {
    if (ranking.hollow()) {
      return BEHIND;
    }
    if (cell.equals(ranking.leader())) {
      return ranking.won() ? BEST : ranking.with(Outcome.TIE).isEmpty() ? LEADS : TIED;
    }
    Outcome outcome = ranking.outcome(cell);
    return outcome == Outcome.TIE ? TIED : outcome == ranking.behind() ? BEHIND : UNDECIDED;
  }

  /** Words for those in front, and for the others one more than the number ahead of them. */
  static Entry entry(Ranking ranking, Cell cell) {
    return switch (of(ranking, cell)) {
      case BEST -> Entry.of("best").in(Tone.GOOD);
      case TIED -> Entry.of("tied for best").in(Tone.GOOD);
      case LEADS -> Entry.of("may be best").in(Tone.OPEN);
      case UNDECIDED ->
          Entry.of(ranking.outcome(cell) == Outcome.UNKNOWN ? "not known" : "may be best")
              .in(Tone.OPEN);
      case BEHIND -> Entry.of(Long.toString(1 + ahead(ranking, cell)));
    };
  }

  private static long ahead(Ranking ranking, Cell cell) {
    return ranking.cells().stream()
        .filter(
            other ->
                of(ranking, other) != BEHIND || ranking.outcome(cell, other) == ranking.behind())
        .count();
  }
}
