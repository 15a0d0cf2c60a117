package cbench.scenarios.expand;

import cbench.scenarios.ScenarioException;
import cbench.scenarios.keys.Form;
import cbench.scenarios.keys.Key;
import cbench.scenarios.keys.ScenarioKeys;
import cbench.scenarios.yaml.Mapping;
import cbench.scenarios.yaml.Node;
import cbench.scenarios.yaml.Scalar;
import cbench.scenarios.yaml.Sequence;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Expands what {@link Variables} leaves: <code>${env:NAME}</code> and the escape <code>$${</code>.
 * It goes last and reads each value once, so what the environment holds is never taken as syntax.
 */
public final class EnvironmentVariables {
  /** This matches the escape, or else a name, which is then its group. */
  public static final Pattern USE = Pattern.compile("\\$\\$\\{|\\$\\{([^{}]*)}");

  /** The name of an environment variable follows this. */
  public static final String PREFIX = "env:";

  private final Map<String, String> variables;
  private final Collection<String> varied;
  private final Map<String, String> secrets = new LinkedHashMap<>();

  /** {@code varied} holds the names under {@code vary}, which errors suggest. */
  public EnvironmentVariables(Map<String, String> variables, Collection<String> varied) {
    this.variables = variables;
    this.varied = varied;
  }

  /** Returns the variables that have been read so far, with their values. */
  public Map<String, String> secrets() {
    return Collections.unmodifiableMap(secrets);
  }

  /** Returns {@code message} with a variable's name wherever its value stands as a word. */
  public String hide(String message) {
    String hidden = message;
    for (Map.Entry<String, String> secret : secrets.entrySet()) {
      if (!secret.getValue().isBlank()) {
        String word = "(?i)(?<!\\w)" + Pattern.quote(secret.getValue().strip()) + "(?!\\d)";
        String name = "${env:" + secret.getKey() + "}";
        hidden = hidden.replaceAll(word, Matcher.quoteReplacement(name));
      }
    }
    return hidden;
  }

  /** Expands all of a scenario's data but the keys that their readers expand. */
  public Node expand(Node node) {
    return expand(node, ScenarioKeys.SCENARIO);
  }

  /** Expands every value of {@code node}, and leaves the {@code later} names to the harness. */
  public Node expand(Node node, Collection<String> later) {
    return node.mapScalars(scalar -> expandText(scalar, later));
  }

  /** Returns the value of the environment variable that {@code use} names. */
  public String value(String name, Scalar use) {
    String value = variables.get(name);
    if (value == null) {
      throw use.error("the environment variable '" + name + "' is not set");
    }
    secrets.put(name, value);
    return value;
  }

  public boolean isVaried(String name) {
    return varied.contains(name);
  }

  /** Returns the error for a name that is neither varied nor among those {@code known} there. */
  public ScenarioException unknown(Scalar use, String name, Collection<String> known) {
    return name.equals("port")
        ? use.error(
            "${port} is known only in a contender's 'command' and 'env'; for that text, write $${port}")
        : Variables.unknown(use, name, Stream.concat(varied.stream(), known.stream()).toList());
  }

  private Node expand(Node node, Form form) {
    return switch (node) {
      case Scalar scalar -> expandText(scalar, List.of());
      case Sequence sequence -> sequence.map(item -> expand(item, form));
      case Mapping mapping -> mapping.map((name, value) -> entry(value, form.key(name)));
    };
  }

  /** A command is split first, so that a value from the environment always stays one word. */
  private Node entry(Node value, Key key) {
    Node words = key.form() == Form.Basic.COMMAND ? CommandWords.split(value) : value;
    return key.traits().contains(Key.Trait.EXPANDED_BY_READER) ? words : expand(words, key.form());
  }

  private Scalar expandText(Scalar scalar, Collection<String> later) {
    if (!scalar.exact().contains("${")) {
      return scalar;
    }
    List<String> names =
        USE.matcher(scalar.exact())
            .results()
            .flatMap(use -> Stream.ofNullable(use.group(1)))
            .toList();
    String result =
        USE.matcher(scalar.exact())
            .replaceAll(use -> Matcher.quoteReplacement(replacement(use.group(1), scalar, later)));
    for (String name : later) {
      String text = "${" + name + "}";
      long left = Pattern.compile(text, Pattern.LITERAL).matcher(result).results().count();
      scalar.refuseValueIf(
          left != Collections.frequency(names, name),
          "gives the text "
              + text
              + ", which here always stands for the "
              + (name.endsWith("port") ? "port" : "database"));
    }
    boolean secret = names.stream().anyMatch(name -> name.startsWith(PREFIX));
    return new Scalar(scalar.location(), result, secret ? scalar.exact() : null);
  }

  private String replacement(@Nullable String name, Scalar use, Collection<String> later) {
    if (name == null) {
      return "${";
    }
    if (name.startsWith(PREFIX)) {
      return value(name.substring(PREFIX.length()).strip(), use);
    }
    if (!later.contains(name)) {
      throw unknown(use, name.strip(), later);
    }
    return "${" + name + "}";
  }
}
