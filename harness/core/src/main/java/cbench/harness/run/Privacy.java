package cbench.harness.run;

import cbench.reports.data.Failure;
import cbench.reports.data.Measurement;
import cbench.scenarios.Harmless;
import cbench.scenarios.Scenario;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Reduces the outcome of a trial to what is known to be harmless. The whole of it goes to logs/.
 */
public final class Privacy {
  private static final String REST = "(more in logs/)";
  private static final Pattern WORD = Pattern.compile("\\S+");
  private static final Pattern FIGURE =
      Pattern.compile(
          "-?[\\d,]{1,13}(\\.\\d+)?(%|×|x|[nuµm]?s)?|(127\\.0\\.0\\.1|localhost)(:\\d+)?");

  /** The parts of a server's output that say why a JVM ended, and can hold no value. */
  private static final Pattern JVM_CAUSE =
      Pattern.compile(
          "Unrecognized VM option '[+-]?\\w+'"
              + "|\\bjava\\.(lang|io|net|nio|sql|util)(\\.[a-z]+)*\\.[A-Z][A-Za-z]*(Error|Exception)\\b"
              + "(: (Java heap space|Metaspace|unable to create native thread|Address already in use))?");

  /** The names and paths of the stored scenario, which a message may repeat. */
  private final Set<String> published;

  private Privacy(Set<String> published) {
    this.published = published;
  }

  public static Privacy of(Scenario scenario) {
    return new Privacy(words(scenario.stored()).collect(Collectors.toSet()));
  }

  public static Privacy here() {
    return new Privacy(Set.of());
  }

  public String text(String text) {
    return text.replace(System.getProperty("user.home") + "/", "~/");
  }

  Failure failure(Failure f) {
    return new Failure(
        f.contender(),
        f.variables(),
        f.round(),
        message(f.message()),
        f.exitCode(),
        f.log().stream()
            .flatMap(line -> JVM_CAUSE.matcher(line).results())
            .map(MatchResult::group)
            .distinct()
            .toList(),
        f.wrongAnswer());
  }

  /** A measurement's options and problems may name a host. */
  Measurement measurement(Measurement m) {
    var options = new LinkedHashMap<>(m.options());
    options.replaceAll((_, value) -> Harmless.option(value));
    List<String> problems = m.problems().stream().map(this::message).toList();
    if (options.equals(m.options()) && problems.equals(m.problems())) {
      return m;
    }
    JsonMapper json = JsonMapper.shared();
    ObjectNode fields = json.valueToTree(m);
    fields.set("problems", json.valueToTree(problems));
    return json.treeToValue(fields.set("options", json.valueToTree(options)), Measurement.class);
  }

  /** Ends the message before its first word that is not known to be harmless. */
  String message(String message) {
    return WORD.matcher(message)
        .results()
        .filter(word -> !isHarmless(OwnWords.bare(word.group())))
        .findFirst()
        .map(word -> message.substring(0, word.start()) + REST)
        .orElse(message);
  }

  private boolean isHarmless(String word) {
    return FIGURE.matcher(word).matches() || published.contains(word) || OwnWords.contain(word);
  }

  private static Stream<String> words(@Nullable Object data) {
    return switch (data) {
      case null -> Stream.empty();
      case Map<?, ?> map -> Stream.concat(words(map.keySet()), words(map.values()));
      case Collection<?> all -> all.stream().flatMap(Privacy::words);
      default -> WORD.matcher(data.toString()).results().map(word -> OwnWords.bare(word.group()));
    };
  }
}
