package cbench.scenarios.expand;

import cbench.scenarios.yaml.Limits;
import cbench.scenarios.yaml.Location;
import cbench.scenarios.yaml.Mapping;
import cbench.scenarios.yaml.Node;
import cbench.scenarios.yaml.Scalar;
import cbench.scenarios.yaml.Sequence;
import cbench.scenarios.yaml.Suggestions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads {@code vary}, and puts its values in place of each <code>${name}</code>. It leaves the
 * other forms to {@link EnvironmentVariables}.
 */
public final class Variables {
  private static final Pattern NAME = Pattern.compile("\\p{L}[\\p{L}\\d_-]*");
  private static final Pattern USE = Pattern.compile("(?<!\\$)\\$\\{(?!port}|env:)([^{}]*)}");

  /** The keys that select a load point under a claim's {@code at}, where variables stand too. */
  public static final List<String> POINT_KEYS = List.of("rate", "users", "phases", "capacity");

  /** The keys that are read again for each combination of the variables. */
  private static final List<String> VARIED_KEYS =
      List.of("server", "backend", "backends", "contenders", "requests", "load");

  private Variables() {}

  /** The part of {@code file} that is read for each combination of the variables. */
  public static Mapping template(Mapping file) {
    var varied = new LinkedHashMap<>(file.entries());
    varied.keySet().retainAll(VARIED_KEYS);
    return new Mapping(file.place(), varied);
  }

  /** One map for each variant. */
  public static List<Map<String, String>> combinations(Node vary) {
    Limits.check(vary.place(), vary.fields().entries().size(), Limits.VARIABLES, "variables");
    var axes = new LinkedHashMap<String, List<String>>();
    vary.fields()
        .entries()
        .forEach(
            (name, values) -> {
              if (!NAME.matcher(name).matches()) {
                throw values.error("a variable's name is a letter, then letters, digits, - or _");
              }
              if (name.equals("port")) {
                throw values.error("${port} is the port of a 'command'; choose another name");
              }
              if (Variables.POINT_KEYS.contains(name)) {
                throw values.error("this name selects a load point in 'at'; choose another");
              }
              axes.put(
                  name,
                  Combinations.values(
                      values, Limits.VARIANTS, text -> QuantitySpelling.tidy(text.name())));
            });
    return Combinations.product(axes, vary.place(), Limits.VARIANTS, "combinations");
  }

  /**
   * The same combinations as reports show them. A private value goes by its position in its list,
   * as in {@code #2}.
   */
  public static List<Map<String, String>> labels(Mapping scenario) {
    Mapping vary = AllowList.apply(scenario).get("vary").fields();
    var labelled = new LinkedHashMap<String, Node>();
    vary.entries()
        .forEach(
            (name, values) -> {
              var labels = new ArrayList<Node>();
              for (Node value : values.items()) {
                boolean withheld = value.text().exact().equals(Scalar.WITHHELD);
                labels.add(withheld ? new Scalar(value.place(), "#" + (labels.size() + 1)) : value);
              }
              labelled.put(name, new Sequence(values.place(), labels));
            });
    return combinations(new Mapping(vary.place(), labelled));
  }

  /** The variables that {@code node} mentions. */
  public static Set<String> usedIn(Node node) {
    var used = new HashSet<String>();
    Collection<String> texts =
        switch (node) {
          case Scalar text -> List.of(text.exact());
          case Mapping fields -> fields.entries().keySet();
          case Sequence _ -> List.of();
        };
    for (String text : texts) {
      USE.matcher(text).results().forEach(use -> used.add(use.group(1).strip()));
    }
    for (Node child : node.children()) {
      used.addAll(usedIn(child));
    }
    return used;
  }

  public static Node substitute(Node node, Map<String, String> values) {
    return switch (node) {
      case Scalar text -> substitute(text, values);
      case Sequence(Location place, List<Node> items) ->
          new Sequence(place, items.stream().map(item -> substitute(item, values)).toList());
      case Mapping(Location place, Map<String, Node> entries) -> {
        var changed = new LinkedHashMap<String, Node>();
        for (Map.Entry<String, Node> entry : entries.entrySet()) {
          Node value = entry.getValue();
          Scalar key = substitute(new Scalar(value.place().under("key"), entry.getKey()), values);
          if (changed.put(key.name(), substitute(value, values)) != null) {
            throw value.error("the key " + key.shown() + " is repeated");
          }
        }
        yield new Mapping(place, changed);
      }
    };
  }

  private static Scalar substitute(Scalar text, Map<String, String> values) {
    if (!USE.matcher(text.exact()).find()) {
      return text;
    }
    String result =
        USE.matcher(text.exact())
            .replaceAll(
                use -> {
                  String name = use.group(1).strip();
                  String value = values.get(name);
                  if (value == null) {
                    throw text.error(
                        Suggestions.unknown("'vary' variable", name, values.keySet())
                            + ". Write ${env:NAME} for the environment, and $${ for a plain ${");
                  }
                  return Matcher.quoteReplacement(value);
                });
    Location place = text.place();
    return new Scalar(place.under(place.key() + " (from " + text.shown() + ")"), result);
  }
}
