package cbench.scenarios;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A claim that bounds one metric, or its ratio to the same metric elsewhere.
 *
 * @param over the denominator, or null to bound the metric itself
 */
public record Expectation(
    String claim,
    String metric,
    Selector subject,
    @Nullable Selector over,
    @Nullable Double atLeast,
    @Nullable Double atMost) {

  /**
   * Exactly one contender, variant and load point, with nothing left implicit.
   *
   * @param request one kind of request, or null for all
   */
  public record Selector(
      String contender, Map<String, String> variables, LoadPoint point, @Nullable String request) {}
}
