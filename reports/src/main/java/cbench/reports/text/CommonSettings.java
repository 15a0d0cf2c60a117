package cbench.reports.text;

import cbench.results.ContenderInfo;
import cbench.results.Design;
import java.util.List;
import java.util.stream.Stream;

/**
 * The JVM flags and the limits that a run's contenders have in common, so that those in which one
 * differs stand out.
 *
 * @param flags those common to all contenders that have any
 * @param limits those common to all but outside servers
 */
public record CommonSettings(List<String> flags, List<String> limits) {
  public static CommonSettings of(Design design) {
    List<ContenderInfo> all = design.contenders();
    var flags = all.stream().map(ContenderInfo::jvmFlags).filter(some -> !some.isEmpty());
    var limits = all.stream().filter(info -> !info.outside()).map(CommonSettings::limitsOf);
    return new CommonSettings(common(flags), common(limits));
  }

  /** Returns the settings that this has and the other lacks. */
  public CommonSettings beyond(CommonSettings other) {
    return new CommonSettings(without(flags, other.flags), without(limits, other.limits));
  }

  /** Returns the settings that a contender has besides these. */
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

  private static List<String> common(Stream<List<String>> lists) {
    return lists.reduce((a, b) -> a.stream().filter(b::contains).toList()).orElse(List.of());
  }

  private static List<String> without(List<String> all, List<String> some) {
    return all.stream().filter(setting -> !some.contains(setting)).toList();
  }
}
