package cbench.reports.compare;

import cbench.reports.page.Block;
import cbench.reports.page.Block.Heading;
import cbench.reports.page.Block.Paragraph;
import cbench.reports.page.TableBuilder;
import cbench.reports.page.TableEntry;
import cbench.reports.text.CommonSettings;
import cbench.reports.text.SetupText;
import cbench.results.ContenderInfo;
import cbench.results.Results;
import cbench.results.metrics.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What differed between two runs, apart from their figures. */
final class Differences {
  private static final String PRIVATE = "(not stored)";

  private Differences() {}

  static List<Block> of(Results first, Results second) {
    Map<String, String> a = environment(first, second);
    Map<String, String> b = environment(second, first);
    Map<String, String> before = scenario(first);
    Map<String, String> after = scenario(second);
    List<String> unknown =
        before.keySet().stream()
            .filter(after::containsKey)
            .filter(key -> PRIVATE.equals(before.get(key)) || PRIVATE.equals(after.get(key)))
            .toList();
    unknown.forEach(before::remove);
    unknown.forEach(after::remove);
    var blocks =
        new ArrayList<>(
            List.of(
                new Heading(2, "What differed in the environment"),
                table(a, b),
                new Heading(2, "What differed in the scenario"),
                table(before, after)));
    if (!unknown.isEmpty()) {
      blocks.add(
          new Paragraph(
              "That leaves out "
                  + Numbers.count(unknown.size(), "private value")
                  + ", which results do not hold."));
    }
    return blocks;
  }

  private static Map<String, String> environment(Results results, Results other) {
    CommonSettings common = CommonSettings.of(results.design());
    Map<String, String> facts =
        SetupText.machine(results, common.beyond(CommonSettings.of(other.design())));
    if (PointMatching.sameSpeed(results, other)) {
      facts.remove(SetupText.SPEED);
    }
    for (ContenderInfo info : results.design().contenders()) {
      CommonSettings further = common.furtherOf(info);
      facts.put("Further JVM flags of " + info.name(), further.flagsText());
      facts.put("Further limits of " + info.name(), further.limitsText());
    }
    facts.values().removeIf(String::isEmpty);
    return facts;
  }

  private static Map<String, String> scenario(Results results) {
    var settings = new TreeMap<String, String>();
    results.scenario().forEach((key, value) -> flatten(key, value, settings));
    settings.put("seed", Long.toString(results.design().seed()));
    return settings;
  }

  private static void flatten(String path, @Nullable Object value, Map<String, String> into) {
    switch (value) {
      case Map<?, ?> map -> map.forEach((key, inner) -> flatten(path + "." + key, inner, into));
      case List<?> list ->
          IntStream.range(0, list.size()).forEach(i -> flatten(path + "." + i, list.get(i), into));
      case null -> into.put(path, PRIVATE);
      default -> into.put(path, value.toString());
    }
  }

  private static Block table(Map<String, String> a, Map<String, String> b) {
    List<String> keys =
        Stream.concat(a.keySet().stream(), b.keySet().stream())
            .distinct()
            .filter(key -> !Objects.equals(a.get(key), b.get(key)))
            .toList();
    return keys.isEmpty()
        ? new Paragraph("Nothing.")
        : new TableBuilder<>(keys)
            .text("", TableEntry::of)
            .text("first", key -> TableEntry.of(a.getOrDefault(key, "(not set)")))
            .text("second", key -> TableEntry.of(b.getOrDefault(key, "(not set)")))
            .build();
  }
}
