package cbench.harness.importing;

import cbench.harness.BadUsage;
import cbench.results.metrics.Numbers;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Counts what an import leaves out, by the reason. */
final class Omissions {
  private record Reason(String noun, String why) {}

  private final Map<Reason, Long> counts = new LinkedHashMap<>();

  /** {@code why} must read well after "1 span" and after "2 spans". */
  void add(long count, String noun, String why) {
    if (count > 0) {
      counts.merge(new Reason(noun, why), count, Long::sum);
    }
  }

  List<String> sentences() {
    return counts.entrySet().stream()
        .map(
            each ->
                Numbers.count(each.getValue(), each.getKey().noun) + " " + each.getKey().why + ".")
        .toList();
  }

  /** Returns the refusal for an import that has left out every request. */
  BadUsage nothingLeft() {
    return new BadUsage("no request is left to import. Left out: " + String.join(" ", sentences()));
  }
}
