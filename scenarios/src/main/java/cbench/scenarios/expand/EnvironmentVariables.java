package cbench.scenarios.expand;

import cbench.scenarios.keys.Form;
import cbench.scenarios.keys.Key;
import cbench.scenarios.keys.ScenarioKeys;
import cbench.scenarios.yaml.Mapping;
import cbench.scenarios.yaml.Node;
import cbench.scenarios.yaml.Scalar;
import cbench.scenarios.yaml.Sequence;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Expands what {@link Variables} leaves: <code>${env:NAME}</code> and the escape <code>$${</code>.
 * It goes last and reads each value once, so what the environment holds is never taken as syntax.
 */
public final class EnvironmentVariables {
  /** The harness fills this in, once it has chosen a port. */
  private static final String PORT = "${port}";

  private static final Pattern USE = Pattern.compile("\\$\\$\\{|\\$\\{(?:port|env:([^{}]*))}");
  private static final Pattern PORTS = Pattern.compile(Pattern.quote(PORT));

  private final Map<String, String> variables;
  private final Map<String, String> secrets = new LinkedHashMap<>();

  public EnvironmentVariables(Map<String, String> variables) {
    this.variables = variables;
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

  public Node expand(Node node) {
    return expand(node, ScenarioKeys.SCENARIO, false);
  }

  /** The node may contain <code>${port}</code> only if {@code port} is true. */
  private Node expand(Node node, Form form, boolean port) {
    return switch (node) {
      case Scalar scalar -> expand(scalar, port);
      case Sequence sequence -> sequence.map(item -> expand(item, form, port));
      case Mapping mapping -> mapping.map((name, value) -> entry(value, form.key(name), port));
    };
  }

  /** A command is split first, so that a value from the environment always stays one word. */
  private Node entry(Node value, Key key, boolean port) {
    Node words = key.form() == Form.Basic.COMMAND ? CommandWords.split(value) : value;
    return expand(words, key.form(), port || key.traits().contains(Key.Trait.USES_PORT));
  }

  private Scalar expand(Scalar scalar, boolean port) {
    if (!scalar.exact().contains("${")) {
      return scalar;
    }
    List<MatchResult> uses = USE.matcher(scalar.exact()).results().toList();
    long ports = uses.stream().filter(use -> use.group().equals(PORT)).count();
    scalar.refuseIf(
        ports > 0 && !port,
        "${port} is known only in a contender's 'command' and 'env'; for that text, write $${port}");
    String result =
        USE.matcher(scalar.exact()).replaceAll(use -> Matcher.quoteReplacement(value(use, scalar)));
    boolean added = port && PORTS.matcher(result).results().count() != ports;
    scalar.refuseValueIf(added, "gives the text ${port}, which here always stands for the port");
    boolean secret = uses.stream().anyMatch(use -> use.group(1) != null);
    return new Scalar(scalar.location(), result, secret ? scalar.exact() : null);
  }

  private String value(MatchResult use, Scalar scalar) {
    if (use.group(1) == null) {
      return use.group().equals(PORT) ? PORT : "${";
    }
    String name = use.group(1).strip();
    String value = variables.get(name);
    if (value == null) {
      throw scalar.error("the environment variable '" + name + "' is not set");
    }
    secrets.put(name, value);
    return value;
  }
}
