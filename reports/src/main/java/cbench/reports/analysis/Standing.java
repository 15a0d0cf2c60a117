package cbench.reports.analysis;

import cbench.reports.page.TableEntry;
import cbench.reports.page.TableEntry.Tone;
import cbench.reports.stats.Contrast.Direction;
import java.util.function.Predicate;

/** Where a contender stands against the one that measured best. */
public enum Standing {
  BEST,
  /** It measured best, but some cannot be told from it. */
  LEADS,
  TIED,
  /** It cannot be told from the one that measured best. */
  UNDECIDED,
  BEHIND;

  /** Places a cell, which must be one of the ranking's placed cells. */
  public static Standing of(Ranking ranking, Cell cell) {
    if (ranking.hasNoWinner()) {
      return BEHIND;
    }
    if (cell.equals(ranking.leader())) {
      return ranking.won() ? BEST : ranking.with(Direction.TIE).isEmpty() ? LEADS : TIED;
    }
    Direction direction = ranking.direction(cell);
    return direction == Direction.TIE ? TIED : direction == ranking.behind() ? BEHIND : UNDECIDED;
  }

  /** Returns words for the cells in front, and for each other cell the number of its place. */
  public static TableEntry entry(Ranking ranking, Cell cell) {
    boolean unknown =
        !cell.equals(ranking.leader()) && ranking.direction(cell) == Direction.UNKNOWN;
    return switch (of(ranking, cell)) {
      case BEST -> TableEntry.of("best").in(Tone.GOOD);
      case TIED -> TableEntry.of("tied for best").in(Tone.GOOD);
      case LEADS, UNDECIDED -> TableEntry.of(unknown ? "not known" : "may be best").in(Tone.OPEN);

      case BEHIND -> TableEntry.of(Long.toString(1 + ahead(ranking, cell)));
    };
  }

  private static long ahead(Ranking ranking, Cell cell) {
    Predicate<Cell> beatsIt = other -> ranking.direction(cell, other) == ranking.behind();
    return ranking.cells().stream()
        .filter(beatsIt.or(other -> of(ranking, other) != BEHIND))
        .count();
  }
}
