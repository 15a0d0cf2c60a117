package cbench.reports.analysis;

import cbench.reports.stats.Interval;
import cbench.results.Claim;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What the measurements say of a claim.
 *
 * @param measured the metric or ratio with its 95% interval; null where there is no figure
 * @param rounds how many rounds the figure rests on
 * @param why one sentence that gives the figure, the bound and what stood in the way
 * @param moreRoundsCouldDecide false once decided, and where more of the same would not help
 */
public record Verdict(
    Claim claim,
    Status status,
    @Nullable Interval measured,
    int rounds,
    String why,
    boolean moreRoundsCouldDecide) {

  /** A claim holds only on evidence, and is refuted only on evidence. */
  public enum Status {
    HOLDS,
    REFUTED,
    UNDECIDED;

    /** Returns the name in lower case. */
    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }

    /** Returns what follows a claim in a sentence: "holds", "is refuted" or "is undecided". */
    public String predicate() {
      return this == HOLDS ? word() : "is " + word();
    }
  }
}
