package cbench.reports;

import cbench.results.ContenderInfo;
import cbench.results.Design;
import java.util.List;

/**
 * The JVM flags and the limits that a run's contenders have in common, so that those in which one
 * differs stand out.
 *
 * @param flags of all that have any
 * @param limits of all but outside servers
 */
record Tuning(List<String> flags, List<String> limits) {
  static Tuning of(Design design) {
    List<ContenderInfo> all = design.contenders();
    return new Tuning(
        common(
            all.stream().map(ContenderInfo::jvmFlags).filter(flags -> !flags.isEmpty()).toList()),
        common(all.stream().filter(entrant -> !entrant.outside()).map(Tuning::limitsOf).toList()));
  }

  /** What this has and the other lacks. */
  Tuning beyond(Tuning other) {
    return new Tuning(without(flags, other.flags), without(limits, other.limits));
  }

  /** What a contender has besides these. */
  Tuning furtherOf(ContenderInfo entrant) {
    return new Tuning(entrant.jvmFlags(), limitsOf(entrant)).beyond(this);
  }

  String flagsText() {
    return String.join(" ", flags);
  }

  String limitsText() {
    return String.join("; ", limits);
  }

  private static List<String> limitsOf(ContenderInfo entrant) {
    return entrant.limits().entrySet().stream()
        .map(limit -> limit.getKey() + "=" + limit.getValue())
        .sorted()
        .toList();
  }

  private static List<String> common(List<List<String>> lists) {
    return lists.stream()
        .reduce((a, b) -> a.stream().filter(b::contains).toList())
        .orElse(List.of());
  }

  private static List<String> without(List<String> all, List<String> some) {
    return all.stream().filter(item -> !some.contains(item)).toList();
  }
}
