package cbench.reports.compare;

import cbench.reports.page.Block;
import cbench.reports.page.Document;
import cbench.reports.page.TableBuilder;
import cbench.reports.text.CommonSettings;
import cbench.reports.text.SetupText;
import cbench.results.ContenderInfo;
import cbench.results.Results;
import cbench.results.metrics.Numbers;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists what differed between two runs, apart from their figures. */
final class Differences {
  private static final String PRIVATE = "(not stored)";

  private Differences() {}

  static List<Block> of(Results first, Results second) {
    var doc = new Document();
    if (!first.design().predicted() && !second.design().predicted()) {
      doc.heading(2, "What differed in the environment");
      doc.add(table(environment(first, second), environment(second, first)));
    }
    Map<String, String> before = scenario(first);
    Map<String, String> after = scenario(second);
    List<String> unknown =
        before.keySet().stream()
            .filter(after::containsKey)
            .filter(key -> PRIVATE.equals(before.get(key)) || PRIVATE.equals(after.get(key)))
            .toList();
    unknown.forEach(before::remove);
    unknown.forEach(after::remove);
    doc.heading(2, "What differed in the scenario");
    doc.add(table(before, after));
    if (!unknown.isEmpty()) {
      String values = Numbers.count(unknown.size(), "private value");
      doc.paragraph("That leaves out " + values + ", which results do not hold.");
    }
    return doc.blocks();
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
    if (keys.isEmpty()) {
      return new Block.Paragraph("Nothing.");
    }
    return new TableBuilder<>(keys)
        .label("", key -> key)
        .label("first", key -> a.getOrDefault(key, "(not set)"))
        .label("second", key -> b.getOrDefault(key, "(not set)"))
        .build();
  }
}
