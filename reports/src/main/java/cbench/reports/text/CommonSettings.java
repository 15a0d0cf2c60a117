package cbench.reports.text;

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
public record CommonSettings(List<String> flags, List<String> limits) {
  public static CommonSettings of(Design design) {
    List<ContenderInfo> all = design.contenders();
    return new CommonSettings(
        common(
            all.stream().map(ContenderInfo::jvmFlags).filter(flags -> !flags.isEmpty()).toList()),
        common(
            all.stream().filter(info -> !info.outside()).map(CommonSettings::limitsOf).toList()));
  }

  /** What this has and the other lacks. */
  public CommonSettings beyond(CommonSettings other) {
    return new CommonSettings(without(flags, other.flags), without(limits, other.limits));
  }

  /** What a contender has besides these. */
  public CommonSettings furtherOf(ContenderInfo info) {
    return new CommonSettings(info.jvmFlags(), limitsOf(info)).beyond(this);
  }

  public String flagsText() {
    return String.join(" ", flags);
  }

  public String limitsText() {
    return String.join("; ", limits);
  }

  private static List<String> limitsOf(ContenderInfo info) {
    return info.limits().entrySet().stream()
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
