package cbench.scenarios;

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
 * other forms to {@link Environment}.
 */
final class Variables {
  private static final Pattern NAME = Pattern.compile("\\p{L}[\\p{L}\\d_-]*");
  private static final Pattern USE = Pattern.compile("(?<!\\$)\\$\\{(?!port}|env:)([^{}]*)}");

  /** The keys that select a load point under a claim's {@code at}, where variables stand too. */
  static final List<String> POINT_KEYS = List.of("rate", "users", "phases", "capacity");

  /** The keys that are read again for each combination of the variables. */
  private static final List<String> VARIED_KEYS =
      List.of("server", "backend", "backends", "contenders", "requests", "load");

  private Variables() {}

  /** The part of {@code file} that is read for each combination of the variables. */
  static Fields template(Fields file) {
    var varied = new LinkedHashMap<>(file.entries());
    varied.keySet().retainAll(VARIED_KEYS);
    return new Fields(file.place(), varied);
  }

  /** One map for each variant. */
  static List<Map<String, String>> combinations(Node vary) {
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
                  name, Sweep.values(values, Limits.VARIANTS, text -> Spelling.tidy(text.name())));
            });
    return Sweep.product(axes, vary.place(), Limits.VARIANTS, "combinations");
  }

  /**
   * The same combinations as reports show them. A private value goes by its position in its list,
   * as in {@code #2}.
   */
  static List<Map<String, String>> labels(Fields scenario) {
    Fields vary = AllowList.apply(scenario).get("vary").fields();
    var labelled = new LinkedHashMap<String, Node>();
    vary.entries()
        .forEach(
            (name, values) -> {
              var labels = new ArrayList<Node>();
              for (Node value : values.items()) {
                boolean withheld = value.text().exact().equals(Text.WITHHELD);
                labels.add(withheld ? new Text(value.place(), "#" + (labels.size() + 1)) : value);
              }
              labelled.put(name, new Items(values.place(), labels));
            });
    return combinations(new Fields(vary.place(), labelled));
  }

  /** The variables that {@code node} mentions. */
  static Set<String> usedIn(Node node) {
    var used = new HashSet<String>();
    Collection<String> texts =
        switch (node) {
          case Text text -> List.of(text.exact());
          case Fields fields -> fields.entries().keySet();
          case Items _ -> List.of();
        };
    for (String text : texts) {
      USE.matcher(text).results().forEach(use -> used.add(use.group(1).strip()));
    }
    for (Node child : node.children()) {
      used.addAll(usedIn(child));
    }
    return used;
  }

  static Node substitute(Node node, Map<String, String> values) {
    return switch (node) {
      case Text text -> substitute(text, values);
      case Items(Place place, List<Node> items) ->
          new Items(place, items.stream().map(item -> substitute(item, values)).toList());
      case Fields(Place place, Map<String, Node> entries) -> {
        var changed = new LinkedHashMap<String, Node>();
        for (Map.Entry<String, Node> entry : entries.entrySet()) {
          Node value = entry.getValue();
          Text key = substitute(new Text(value.place().under("key"), entry.getKey()), values);
          if (changed.put(key.name(), substitute(value, values)) != null) {
            throw value.error("the key " + key.shown() + " is repeated");
          }
        }
        yield new Fields(place, changed);
      }
    };
  }

  private static Text substitute(Text text, Map<String, String> values) {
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
                        Choices.unknown("'vary' variable", name, values.keySet())
                            + ". Write ${env:NAME} for the environment, and $${ for a plain ${");
                  }
                  return Matcher.quoteReplacement(value);
                });
    Place place = text.place();
    return new Text(place.under(place.key() + " (from " + text.shown() + ")"), result);
  }
}
