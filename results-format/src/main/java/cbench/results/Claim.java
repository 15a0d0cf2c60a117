package cbench.results;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Bounds on a metric, or on its ratio to the same metric elsewhere. A run's first claim leads its
 * report.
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

  /** Returns the subject, and then the denominator if there is one. */
  public List<Selector> sides() {
    return over == null ? List.of(subject) : List.of(subject, over);
  }

  /** Returns the lower bound, which is infinite if there is none. */
  public double lowest() {
    return atLeast == null ? Double.NEGATIVE_INFINITY : atLeast;
  }

  /** Returns the upper bound, which is infinite if there is none. */
  public double highest() {
    return atMost == null ? Double.POSITIVE_INFINITY : atMost;
  }

  /** Selects one contender at one load point. A null {@code request} means all kinds of request. */
  @RecordBuilder
  public record Selector(
      String contender, Map<String, String> variables, Load load, @Nullable String request)
      implements ClaimSelectorBuilder.With {}
}
