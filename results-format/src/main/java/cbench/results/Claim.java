package cbench.results;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Bounds on a metric, or on its ratio to the same metric elsewhere. A run's first is its main one.
 *
 * @param over the denominator, or null to bound the metric itself
 */
@RecordBuilder
public record Claim(
    String claim,
    String metric,
    Selector subject,
    @Nullable Selector over,
    @Nullable Double atLeast,
    @Nullable Double atMost)
    implements ClaimBuilder.With {

  /** The subject, then the denominator if there is one. */
  public List<Selector> sides() {
    return over == null ? List.of(subject) : List.of(subject, over);
  }

  /** The lower bound, infinite where there is none. */
  public double lowest() {
    return atLeast == null ? Double.NEGATIVE_INFINITY : atLeast;
  }

  /** The upper bound, infinite where there is none. */
  public double highest() {
    return atMost == null ? Double.POSITIVE_INFINITY : atMost;
  }

  /** The measurements with equal contender, variables and load; one kind of request or all. */
  @RecordBuilder
  public record Selector(
      String contender, Map<String, String> variables, Load load, @Nullable String request)
      implements ClaimSelectorBuilder.With {}
}
