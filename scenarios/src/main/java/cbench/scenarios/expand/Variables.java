package cbench.scenarios.expand;

import static cbench.scenarios.keys.ScenarioKeys.POINTS;
import static cbench.scenarios.keys.ScenarioKeys.SCENARIO;

import cbench.scenarios.ScenarioException;
import cbench.scenarios.keys.Key;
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
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads {@code vary}, and puts its values in place of each <code>${name}</code>. It leaves other
 * names to {@link EnvironmentVariables}.
 */
public final class Variables {
  public static final Pattern NAME = Pattern.compile("\\p{L}[\\p{L}\\d_-]*");
  private static final Pattern USE = Pattern.compile("(?<!\\$)\\$\\{(?!port}|env:)([^{}]*)}");

  private Variables() {}

  /** Returns the part of {@code file} that is read for each combination of the variables. */
  public static Mapping template(Mapping file) {
    return file.copy(copy -> copy.keySet().retainAll(SCENARIO.names(Key.Trait.VARIED)));
  }

  /** Returns the values of the variables for each variant. */
  public static List<Map<String, String>> combinations(Node vary) {
    var axes = new LinkedHashMap<String, List<String>>();
    vary.entries(Limits.VARIABLES, "variables")
        .forEach((name, list) -> axes.put(name, values(name, list)));
    return Combinations.product(axes, vary.location(), Limits.VARIANTS, "combinations");
  }

  private static List<String> values(String name, Node list) {
    boolean wellFormed = NAME.matcher(name).matches();
    list.refuseIf(!wellFormed, "a variable's name is a letter, then letters, digits, - or _");
    list.refuseIf(name.equals("port"), "${port} is the port of a 'command'; choose another name");
    list.refuseIf(POINTS.contains(name), "this name selects a load point in 'at'; choose another");
    return Combinations.values(list, Limits.VARIANTS, value -> QuantitySpelling.tidy(value.name()));
  }

  /** Returns the combinations as reports show them, with a private value's position, as in #2. */
  public static List<Map<String, String>> labels(Mapping scenario) {
    Mapping vary = AllowList.apply(scenario).get("vary").mapping();
    return combinations(vary.map((_, values) -> labelled(values)));
  }

  private static Node labelled(Node values) {
    var labels = new ArrayList<Node>();
    for (Node value : values.items()) {
      boolean withheld = value.scalar().exact().equals(Scalar.WITHHELD);
      labels.add(withheld ? new Scalar(value.location(), "#" + (labels.size() + 1)) : value);
    }
    return new Sequence(values.location(), labels);
  }

  /** Returns the variables that the keys and values of {@code node} mention. */
  public static Set<String> usedIn(Node node) {
    var used = new HashSet<String>();
    Collection<String> texts =
        switch (node) {
          case Scalar scalar -> List.of(scalar.exact());
          case Mapping mapping -> mapping.keys();
          case Sequence _ -> List.of();
        };
    for (String text : texts) {
      USE.matcher(text).results().forEach(use -> used.add(use.group(1).strip()));
    }
    node.children().forEach(child -> used.addAll(usedIn(child)));
    return used;
  }

  public static Node substitute(Node node, Map<String, String> values) {
    return switch (node) {
      case Scalar scalar -> substitute(scalar, values);
      case Sequence sequence -> sequence.map(item -> substitute(item, values));
      case Mapping mapping -> {
        var changed = new LinkedHashMap<String, Node>();
        for (String name : mapping.keys()) {
          Node value = mapping.get(name);
          Scalar key = substitute(new Scalar(value.location().under("key"), name), values);
          Optional<String> unknown = usedIn(key).stream().findAny();
          if (unknown.isPresent()) {
            throw unknown(key, unknown.get(), values.keySet());
          }
          if (changed.put(key.name(), substitute(value, values)) != null) {
            throw value.error("the key " + key.shown() + " is repeated");
          }
        }
        yield new Mapping(mapping.location(), changed);
      }
    };
  }

  private static Scalar substitute(Scalar scalar, Map<String, String> values) {
    String result =
        USE.matcher(scalar.exact())
            .replaceAll(
                use ->
                    Matcher.quoteReplacement(
                        values.getOrDefault(use.group(1).strip(), use.group())));
    Location location = scalar.location();
    return result.equals(scalar.exact())
        ? scalar
        : new Scalar(location.under(location.key() + " (from " + scalar.shown() + ")"), result);
  }

  /** Returns the error for a <code>${name}</code> that is none of those {@code known} there. */
  static ScenarioException unknown(Scalar use, String name, Collection<String> known) {
    String advice = ". Write ${env:NAME} for the environment, and $${ for a plain ${";
    return use.error(Suggestions.unknown("variable", name, known) + advice);
  }
}
