package cbench.results;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The question that a gate was asked. Each of its rounds is one pair of trials.
 *
 * @param metrics the keys of the gated metrics; empty for the default ones
 * @param spentS how much of the budget has been used; builds don't count
 * @param notes what a reader should know of the two sides, such as that they are the same build
 * @param acceptAnswers true if other statuses and sizes are meant, and so are no regression
 * @param profiles what was found after a regression; null until then
 */
@RecordBuilder
public record Gate(
    List<Match> matches,
    double thresholdPct,
    List<String> metrics,
    double budgetS,
    double spentS,
    List<String> notes,
    @Nullable Boolean acceptAnswers,
    @Nullable List<Profile> profiles)
    implements GateBuilder.With {
  /** Two contenders, by name. */
  public record Match(String baseline, String candidate) {
    public boolean includes(String contender) {
      return baseline.equals(contender) || candidate.equals(contender);
    }
  }

  /**
   * How a candidate's profile differs from its baseline's.
   *
   * @param metric the key of what was sampled, which is CPU or allocation per request
   * @param methods those that grew most, the first by the most
   * @param flameGraph the differential flame graph, relative to the results folder
   */
  public record Profile(
      String candidate, String metric, List<MethodCost> methods, String flameGraph) {}

  /** What a method costs for each request on both sides, with the library code that it calls. */
  public record MethodCost(String method, double baseline, double candidate) {}
}
