package cbench.reports;

import cbench.reports.data.Results;
import cbench.reports.page.Block;
import cbench.reports.page.Block.Heading;
import cbench.reports.page.Block.Paragraph;
import cbench.reports.page.Entry;
import cbench.reports.page.TableBuilder;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What differed between two runs, apart from their figures. */
final class Differences {
  private Differences() {}

  static List<Block> of(Results first, Results second) {
    Map<String, String> a = environment(first);
    Map<String, String> b = environment(second);
    if (Matching.sameSpeed(first, second)) {
      a.remove(Setup.SPEED);
      b.remove(Setup.SPEED);
    }
    return List.of(
        new Heading(2, "What differed in the environment"), table(a, b),
        new Heading(2, "What differed in the scenario"), table(scenario(first), scenario(second)));
  }

  private static Map<String, String> environment(Results results) {
    Map<String, String> facts = Setup.machine(results);
    results
        .design()
        .contenders()
        .forEach(
            entrant -> {
              if (!facts.containsKey(Setup.FLAGS)) {
                facts.put(Setup.FLAGS + " of " + entrant.name(), Setup.flags(entrant));
              }
              facts.put("Limits of " + entrant.name(), Words.settings(entrant.limits()));
            });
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
      case null, default -> into.put(path, String.valueOf(value));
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
            .text("", Entry::of)
            .text("first", key -> Entry.of(a.getOrDefault(key, "(not set)")))
            .text("second", key -> Entry.of(b.getOrDefault(key, "(not set)")))
            .build();
  }
}
