package cbench.scenarios;

import java.util.List;

/**
 * What the command line changes in a scenario.
 *
 * @param sets each {@code KEY=VALUE}, applied in order. An empty value removes the key.
 * @param only the contenders or families to keep, or an empty list to keep all
 */
public record Overrides(List<String> sets, List<String> only) {
  public static final Overrides NONE = new Overrides(List.of(), List.of());
}
