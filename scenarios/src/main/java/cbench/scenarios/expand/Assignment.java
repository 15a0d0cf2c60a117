package cbench.scenarios.expand;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import java.util.Set;
import java.util.stream.IntStream;

/** One {@code --set KEY=VALUE}. */
public record Assignment(Location place, List<String> path, Node value, boolean removal) {
  /** The keys whose value is a list even where one item is written without brackets. */
  private static final Set<String> LISTS =
      Set.of(
          "contenders",
          "requests",
          "expect",
          "steps",
          "parallel",
          "locked",
          "rate",
          "users",
          "phases",
          "setup",
          "jvm");

  public static Assignment parse(String argument) {
    var place = new Location("--set " + argument, "");
    int equals = argument.indexOf('=');
    List<String> path =
        List.of(argument.substring(0, Math.max(equals, 0)).strip().split("\\.", -1));
    if (path.contains("")) {
      throw place.error("give KEY=VALUE, such as load.duration=10s");
    }
    Limits.check(place, path.size(), Limits.NESTING, "levels of nesting");
    String yaml = argument.substring(equals + 1).strip();
    Node value = Yaml.read(yaml.getBytes(UTF_8), _ -> place.origin(), path.getLast());
    boolean quoted = yaml.startsWith("\"") || yaml.startsWith("'");
    return new Assignment(place, path, value, value.isBlank() && !quoted);
  }

  public Mapping applyTo(Mapping scenario) {
    return inFields(scenario, 0);
  }

  private Node inside(Node node, int depth) {
    if (depth == path.size()) {
      return value;
    }
    if (depth == 2 && path.getFirst().equals("backends")) {
      // The key is the user's own name, which may be "users" or "http".
      return inFields(asFields(node, depth), depth);
    }
    if (node instanceof Sequence || LISTS.contains(node.place().key())) {
      return inItems(node, depth);
    }
    if (node.place().key().equals("http")) {
      return inFields(Shorthand.http(node), depth);
    }
    return inFields(asFields(node, depth), depth);
  }

  private Mapping inFields(Mapping fields, int depth) {
    String key = path.get(depth);
    if (removal && !fields.has(key)) {
      throw place.error(Suggestions.unknown("key", key, fields.entries().keySet()));
    }
    Node old = fields.find(key).orElse(new Scalar(place.under(key), ""));
    return removes(depth) ? fields.without(key) : fields.with(key, inside(old, depth + 1));
  }

  private Sequence inItems(Node list, int depth) {
    var items = new ArrayList<>(list.items());
    int index = index(items, path.get(depth));
    Node item = items.get(index);
    if (removes(depth)) {
      items.remove(index);
    } else if (depth + 1 == path.size() || item instanceof Sequence) {
      items.set(index, inside(item, depth + 1));
    } else {
      boolean model = list.place().key().equals("contenders");
      items.set(
          index,
          inFields(model ? Shorthand.contender(item) : asFields(item, depth + 1), depth + 1));
    }
    return new Sequence(list.place(), items);
  }

  private Mapping asFields(Node node, int depth) {
    if (node instanceof Scalar && !node.isBlank()) {
      String key = String.join(".", path.subList(0, depth));
      throw place.error(key + " is " + node.shown() + " and has no keys; set it as a whole");
    }
    return node.fields();
  }

  private boolean removes(int depth) {
    return removal && depth + 1 == path.size();
  }

  /** A name wins over a position. */
  private int index(List<Node> items, String segment) {
    var names = new ArrayList<String>();
    for (int i = 0; i < items.size(); i++) {
      Node item = items.get(i);
      Node name =
          item instanceof Mapping fields ? fields.find("name").orElse(fields.get("model")) : item;
      if (name instanceof Scalar text && !text.isBlank() && !text.isNumber()) {
        if (text.value().equalsIgnoreCase(segment)) {
          return i;
        }
        names.add(text.value());
      }
    }
    List<String> positions = IntStream.range(0, items.size()).mapToObj(String::valueOf).toList();
    if (!positions.contains(segment)) {
      names.addAll(positions);
      throw place.error(Suggestions.unknown("item", segment, names));
    }
    return positions.indexOf(segment);
  }
}
