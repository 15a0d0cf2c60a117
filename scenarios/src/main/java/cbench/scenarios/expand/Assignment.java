package cbench.scenarios.expand;

import static java.nio.charset.StandardCharsets.UTF_8;

import cbench.scenarios.keys.Form;
import cbench.scenarios.keys.ScenarioKeys;
import cbench.scenarios.yaml.Limits;
import cbench.scenarios.yaml.Location;
import cbench.scenarios.yaml.Mapping;
import cbench.scenarios.yaml.Node;
import cbench.scenarios.yaml.Scalar;
import cbench.scenarios.yaml.Sequence;
import cbench.scenarios.yaml.Suggestions;
import cbench.scenarios.yaml.Yaml;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** One {@code --set KEY=VALUE}. An empty value without quotes is a {@code removal}. */
public record Assignment(Location location, List<String> path, Node value, boolean removal) {

  public static Assignment parse(String argument) {
    var location = new Location("--set " + argument, "");
    int equals = argument.indexOf('=');
    List<String> path =
        List.of(argument.substring(0, Math.max(equals, 0)).strip().split("\\.", -1));
    if (path.contains("")) {
      throw location.error("give KEY=VALUE, such as load.duration=10s");
    }
    Limits.check(location, path.size(), Limits.NESTING, "levels of nesting");
    String yaml = argument.substring(equals + 1).strip();
    Node value = Yaml.read(yaml.getBytes(UTF_8), _ -> location.origin(), path.getLast());
    boolean quoted = yaml.startsWith("\"") || yaml.startsWith("'");
    return new Assignment(location, path, value, value.isBlank() && !quoted);
  }

  public Mapping applyTo(Mapping scenario) {
    return inMapping(scenario, ScenarioKeys.SCENARIO, 0);
  }

  /** Applies the path from {@code depth} on to {@code node}, which is declared as {@code form}. */
  private Node inside(Node node, Form form, int depth) {
    if (depth == path.size()) {
      return value;
    }
    boolean list = node instanceof Sequence || form.isList();
    return list ? inSequence(node, form, depth) : inMapping(node, form, depth);
  }

  private Mapping inMapping(Node node, Form form, int depth) {
    Node spelledOut = form.spellOut(node);
    if (spelledOut instanceof Scalar && !node.isBlank()) {
      String outer = String.join(".", path.subList(0, depth));
      throw location.error(outer + " is " + node.shown() + " and has no keys; set it as a whole");
    }
    Mapping mapping = spelledOut.mapping();
    String key = path.get(depth);
    if (removal && !mapping.has(key)) {
      throw location.error(Suggestions.unknown("key", key, mapping.keys()));
    }
    Node old = mapping.find(key).orElse(new Scalar(location.under(key), ""));
    return removes(depth)
        ? mapping.without(key)
        : mapping.with(key, inside(old, form.key(key).form(), depth + 1));
  }

  private Sequence inSequence(Node list, Form form, int depth) {
    var items = new ArrayList<>(list.items());
    int index = index(items, path.get(depth));
    Node item = items.get(index);
    if (removes(depth)) {
      items.remove(index);
    } else if (depth + 1 == path.size() || item instanceof Sequence) {
      items.set(index, inside(item, form, depth + 1));
    } else {
      items.set(index, inMapping(item, form, depth + 1));
    }
    return new Sequence(list.location(), items);
  }

  private boolean removes(int depth) {
    return removal && depth + 1 == path.size();
  }

  /** Finds the item that {@code segment} selects by its name, or else by its position. */
  private int index(List<Node> items, String segment) {
    var names = new ArrayList<String>();
    for (int i = 0; i < items.size(); i++) {
      Node item = items.get(i);
      Node name = item instanceof Mapping m ? m.find("name").orElse(m.get("model")) : item;
      if (name instanceof Scalar scalar && !scalar.isBlank() && !scalar.isNumber()) {
        if (scalar.value().equalsIgnoreCase(segment)) {
          return i;
        }
        names.add(scalar.value());
      }
    }
    List<String> positions = IntStream.range(0, items.size()).mapToObj(String::valueOf).toList();
    if (!positions.contains(segment)) {
      names.addAll(positions);
      throw location.error(Suggestions.unknown("item", segment, names));
    }
    return positions.indexOf(segment);
  }
}
