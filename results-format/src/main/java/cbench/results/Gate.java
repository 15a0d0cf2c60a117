package cbench.results;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;

/**
 * The question that a gate was asked. Each of its rounds is one pair of trials.
 *
 * @param metrics the keys of the gated metrics; empty for the default ones
 * @param spentS how much of the budget has been used; builds don't count
 * @param notes what a reader should know of the two sides, such as that they are the same build
 */
@RecordBuilder
public record Gate(
    List<Match> matches,
    double thresholdPct,
    List<String> metrics,
    double budgetS,
    double spentS,
    List<String> notes)
    implements GateBuilder.With {
  /** Two contenders, by name. */
  public record Match(String baseline, String candidate) {}
}
