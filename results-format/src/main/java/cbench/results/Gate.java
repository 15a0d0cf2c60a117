package cbench.results;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;

/**
 * What a gate was asked. Its rounds are its pairs.
 *
 * @param metrics the keys of those that are gated
 * @param spentS of the budget, which leaves out builds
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
