package cbench.scenarios.expand;

import cbench.scenarios.Harmless;
import cbench.scenarios.yaml.Location;
import cbench.scenarios.yaml.Mapping;
import cbench.scenarios.yaml.Node;
import cbench.scenarios.yaml.Scalar;
import cbench.scenarios.yaml.ScenarioFiles;
import cbench.scenarios.yaml.Sequence;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/**
 * Says which values of a scenario may be stored outside {@code logs/}. A key that is not named here
 * is private. The data need not be valid yet.
 */
final class AllowList {
  private final List<Map<String, String>> combinations;
  private final Set<String> variables;

  /** The variables whose values a claim spells out under {@code at}. */
  private final Set<String> claimed = new HashSet<>();

  private AllowList(Node vary) {
    combinations = Variables.combinations(vary);
    variables = vary.fields().entries().keySet();
  }

  /** The same data, with {@link Scalar#withheld} in place of each private value. */
  static Mapping apply(Mapping scenario) {
    var list = new AllowList(scenario.get("vary"));
    Mapping stored = list.byKey(scenario.without("vary"), list::top).fields();
    Set<String> shown = Variables.usedIn(stored.without("description"));
    shown.addAll(list.claimed);
    // A variable that goes only into private values is as private as they are.
    Node vary =
        list.byKey(
            scenario.get("vary"),
            (name, values) -> shown.contains(name) ? values : keep(values, Harmless::quantity));
    var entries = new LinkedHashMap<>(scenario.entries());
    entries.replaceAll((key, _) -> key.equals("vary") ? vary : stored.get(key));
    return new Mapping(scenario.place(), entries);
  }

  private Node top(String key, Node value) {
    return switch (key) {
      case "name", "description", "seed", "rounds", "only", "miniature" -> value;
      case "server", "backends", "load", "capacity" -> value;
      case "backend" -> byKey(value, this::backend);
      case "contenders" -> contenders(value);
      case "requests" -> byKey(value, this::request);
      case "expect" -> byKey(value, this::claim);
      default -> withhold(value);
    };
  }

  private Node backend(String key, Node value) {
    return switch (key) {
      case "connections", "errors", "stall" -> value;
      case "postgres" -> keepVaried(value, text -> text.equalsIgnoreCase("private") ? text : "");
      case "setup" -> sql(value);
      default -> withhold(value);
    };
  }

  private Node contenders(Node node) {
    return switch (node) {
      case Scalar model -> model;
      case Sequence(Location place, List<Node> items) ->
          new Sequence(place, items.stream().map(this::contenders).toList());
      case Mapping fields -> byKey(fields, (key, value) -> contender(key, value, fields));
    };
  }

  private Node contender(String key, Node value, Mapping all) {
    return switch (key) {
      case "name", "model" -> value;
      case "command", "build", "before" -> command(value);
      case "jvm" -> keepVaried(value, Harmless::flag);
      case "ready" -> keepVaried(value, Harmless::path);
      case "url" -> keepVaried(value, Harmless::url);
      default ->
          all.has("model") && !key.equals("java")
              ? keepVaried(value, Harmless::option)
              : withhold(value);
    };
  }

  private Node command(Node command) {
    if (!(command instanceof Sequence(Location place, List<Node> words)) || words.isEmpty()) {
      return keepVaried(command, Harmless::program);
    }
    var stored = new ArrayList<>(words.stream().map(this::withhold).toList());
    stored.set(0, keepVaried(words.getFirst(), Harmless::program));
    return new Sequence(place, stored);
  }

  private Node request(String key, Node value) {
    return switch (key) {
      case "name", "weight" -> value;
      case "steps" -> byKey(value, this::step);
      case "http" -> value instanceof Scalar ? http("path", value) : byKey(value, this::http);
      default -> withhold(value);
    };
  }

  private Node http(String key, Node value) {
    return switch (key) {
      case "method", "status" -> value;
      case "path" -> keepVaried(value, Harmless::path);
      default -> withhold(value);
    };
  }

  private Node step(String key, Node value) {
    return switch (key) {
      case "cpu", "wait", "block", "pin", "alloc", "leak", "file", "call" -> value;
      case "parallel", "locked" -> byKey(value, this::step);
      case "sql" -> sql(value);
      default -> withhold(value);
    };
  }

  private Node sql(Node statements) {
    return keepVaried(statements, text -> ScenarioFiles.isBundledText(text) ? text : "");
  }

  private Node claim(String key, Node value) {
    return switch (key) {
      case "claim", "contender", "request", "metric", "at-most", "at-least", "between" -> value;
      case "at" -> value instanceof Scalar ? value : byKey(value, this::selector);
      case "over" -> byKey(value, this::claim);
      default -> withhold(value);
    };
  }

  private Node selector(String key, Node value) {
    claimed.add(key);
    return variables.contains(key) || Variables.POINT_KEYS.contains(key)
        ? value
        : keepVaried(value, Harmless::option);
  }

  /** Applies {@code rule} to each entry of the mappings in {@code node}. */
  private Node byKey(Node node, BiFunction<String, Node, Node> rule) {
    return switch (node) {
      case Scalar text -> withhold(text);
      case Sequence(Location place, List<Node> items) ->
          new Sequence(place, items.stream().map(item -> byKey(item, rule)).toList());
      case Mapping(Location place, Map<String, Node> entries) -> {
        var stored = new LinkedHashMap<>(entries);
        // A key that holds a variable must allow the value under each of its spellings.
        entries.forEach(
            (key, value) ->
                spellings(new Scalar(value.place().under("key"), key))
                    .forEach(spelt -> stored.compute(key, (_, old) -> rule.apply(spelt, old))));
        yield new Mapping(place, stored);
      }
    };
  }

  private Node withhold(Node node) {
    return keepVaried(node, Harmless::reference);
  }

  /** Keeps each text that {@code harmless} leaves as it is, whatever its variables stand for. */
  private Node keepVaried(Node node, UnaryOperator<String> harmless) {
    return node.mapTexts(
        text ->
            spellings(text).stream().allMatch(spelt -> passes(spelt, harmless))
                ? text
                : Scalar.withheld(text.place()));
  }

  private static Node keep(Node node, UnaryOperator<String> harmless) {
    return node.mapTexts(
        text -> passes(text.exact().strip(), harmless) ? text : Scalar.withheld(text.place()));
  }

  private static boolean passes(String text, UnaryOperator<String> harmless) {
    return !text.equals(Harmless.OMITTED)
        && (Harmless.reference(text).equals(text) || harmless.apply(text).equals(text));
  }

  private List<String> spellings(Scalar text) {
    return Variables.usedIn(text).isEmpty()
        ? List.of(text.exact().strip())
        : combinations.stream()
            .map(values -> Variables.substitute(text, values).text().exact().strip())
            .distinct()
            .toList();
  }
}
