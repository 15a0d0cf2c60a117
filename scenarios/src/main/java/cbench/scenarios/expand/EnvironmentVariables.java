package cbench.scenarios.expand;

import cbench.scenarios.yaml.Location;
import cbench.scenarios.yaml.Mapping;
import cbench.scenarios.yaml.Node;
import cbench.scenarios.yaml.Scalar;
import cbench.scenarios.yaml.Sequence;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Expands what {@link Variables} leaves: <code>${env:NAME}</code> and the escape <code>$${</code>.
 * It goes last and reads each value once, so what the environment holds is never taken as syntax.
 */
public final class EnvironmentVariables {
  /** The harness fills this in, once it has chosen a port. */
  static final String PORT = "${port}";

  private static final Pattern USE = Pattern.compile("\\$\\$\\{|\\$\\{(?:port|env:([^{}]*))}");
  private static final Pattern PORTS = Pattern.compile(Pattern.quote(PORT));
  private static final Set<String> WITH_PORT = Set.of("command", "env");

  private final Map<String, String> variables;
  private final Map<String, String> secrets = new LinkedHashMap<>();

  public EnvironmentVariables(Map<String, String> variables) {
    this.variables = variables;
  }

  /** The variables that were read so far. */
  public Map<String, String> secrets() {
    return Collections.unmodifiableMap(secrets);
  }

  /** {@code text} with a variable's name wherever its value stands as a word. */
  public String hide(String text) {
    String hidden = text;
    for (Map.Entry<String, String> secret : secrets.entrySet()) {
      if (!secret.getValue().isBlank()) {
        hidden =
            hidden.replaceAll(
                "(?i)(?<!\\w)" + Pattern.quote(secret.getValue().strip()) + "(?!\\d)",
                Matcher.quoteReplacement("${env:" + secret.getKey() + "}"));
      }
    }
    return hidden;
  }

  public Node expand(Node node) {
    return expand(node, "", false);
  }

  private Node expand(Node node, String key, boolean port) {
    return switch (node) {
      case Scalar text -> expand(text, port);
      case Sequence(Location place, List<Node> items) ->
          new Sequence(place, items.stream().map(item -> expand(item, key, port)).toList());
      case Mapping(Location place, Map<String, Node> entries) -> {
        boolean contender = key.equals("contenders");
        var changed = new LinkedHashMap<String, Node>();
        entries.forEach(
            (inner, value) -> {
              Node whole =
                  contender && CommandWords.KEYS.contains(inner)
                      ? CommandWords.split(value)
                      : value;
              boolean started = contender && WITH_PORT.contains(inner);
              changed.put(inner, expand(whole, inner, port || started));
            });
        yield new Mapping(place, changed);
      }
    };
  }

  private Scalar expand(Scalar text, boolean port) {
    if (!text.exact().contains("${")) {
      return text;
    }
    List<MatchResult> uses = USE.matcher(text.exact()).results().toList();
    long ports = uses.stream().filter(use -> use.group().equals(PORT)).count();
    if (ports > 0 && !port) {
      throw text.error(
          PORT
              + " is known only in a contender's 'command' and 'env'; for that text, write $"
              + PORT);
    }
    String result =
        USE.matcher(text.exact()).replaceAll(use -> Matcher.quoteReplacement(value(use, text)));
    if (port && PORTS.matcher(result).results().count() != ports) {
      throw text.error(
          text.shown() + " gives the text " + PORT + ", which here always stands for the port");
    }
    boolean secret = uses.stream().anyMatch(use -> use.group(1) != null);
    return new Scalar(text.place(), result, secret ? text.exact() : null);
  }

  private String value(MatchResult use, Scalar text) {
    if (use.group(1) == null) {
      return use.group().equals(PORT) ? PORT : "${";
    }
    String name = use.group(1).strip();
    String value = variables.get(name);
    if (value == null) {
      throw text.error("the environment variable '" + name + "' is not set");
    }
    secrets.put(name, value);
    return value;
  }
}
