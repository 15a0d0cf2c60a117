package cbench.scenarios;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A model with its options. A sweep is already expanded into one contender for each value.
 *
 * @param name unique in its variant: {@code pool[threads=8]}
 * @param family the name without the swept values: {@code pool}
 * @param options those given, normalised
 * @param swept the options that differ within the family
 * @param java a JDK's home, or null for the one that runs cbench
 * @param outside null for a model; otherwise {@code model} is "command" or "url"
 */
public record Contender(
    String name,
    String family,
    String model,
    Map<String, String> options,
    Map<String, String> swept,
    List<String> jvm,
    @Nullable String java,
    @Nullable Outside outside) {

  /** What it answers to: its own name and its family's, in lower case. */
  Stream<String> names() {
    return Stream.of(family, name).map(each -> each.toLowerCase(Locale.ROOT)).distinct();
  }

  static ScenarioException unknown(Text given, List<Contender> contenders) {
    List<String> names =
        contenders.stream().flatMap(c -> Stream.of(c.family, c.name)).distinct().toList();
    return given.error(Choices.unknown("contender", given.notSecret().value(), names));
  }
}
