package cbench.reports.analysis;

import cbench.reports.page.TableEntry;
import cbench.reports.page.TableEntry.Tone;
import cbench.reports.stats.Contrast.Direction;

/** Where a contender stands against the one that measured best. */
public enum Standing {
  BEST,
  /** It measured best, but some cannot be told from it. */
  LEADS,
  TIED,
  /** It cannot be told from the one that measured best. */
  UNDECIDED,
  BEHIND;

  /** The cell must be one of the ranking's placed ones. */
  public static Standing of(Ranking ranking, Cell cell) {
    if (ranking.hasNoWinner()) {
      return BEHIND;
    }
    if (cell.equals(ranking.leader())) {
      return ranking.won() ? BEST : ranking.with(Direction.TIE).isEmpty() ? LEADS : TIED;
    }
    Direction outcome = ranking.direction(cell);
    return outcome == Direction.TIE ? TIED : outcome == ranking.behind() ? BEHIND : UNDECIDED;
  }

  /** Words for those in front, and for the others one more than the number ahead of them. */
  public static TableEntry entry(Ranking ranking, Cell cell) {
    return switch (of(ranking, cell)) {
      case BEST -> TableEntry.of("best").in(Tone.GOOD);
      case TIED -> TableEntry.of("tied for best").in(Tone.GOOD);
      case LEADS -> TableEntry.of("may be best").in(Tone.OPEN);
      case UNDECIDED ->
          TableEntry.of(ranking.direction(cell) == Direction.UNKNOWN ? "not known" : "may be best")
              .in(Tone.OPEN);
      case BEHIND -> TableEntry.of(Long.toString(1 + ahead(ranking, cell)));
    };
  }

  private static long ahead(Ranking ranking, Cell cell) {
    return ranking.cells().stream()
        .filter(
            other ->
                of(ranking, other) != BEHIND || ranking.direction(cell, other) == ranking.behind())
        .count();
  }
}
