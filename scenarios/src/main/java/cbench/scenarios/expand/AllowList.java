package cbench.scenarios.expand;

import cbench.scenarios.Harmless;
import cbench.scenarios.keys.ContenderKeys;
import cbench.scenarios.keys.Form;
import cbench.scenarios.keys.Key;
import cbench.scenarios.keys.ScenarioKeys;
import cbench.scenarios.keys.Storage;
import cbench.scenarios.yaml.Mapping;
import cbench.scenarios.yaml.Node;
import cbench.scenarios.yaml.Scalar;
import cbench.scenarios.yaml.ScenarioFiles;
import cbench.scenarios.yaml.Sequence;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * Withholds the values of a scenario that may not be stored outside {@code logs/}. A value is
 * private unless the declaration of its {@link Key} says otherwise. The data need not be valid yet.
 */
final class AllowList {
  private final List<Map<String, String>> combinations;
  private final Set<String> variables;

  /** A claim spells out the values of these variables under {@code at}. */
  private final Set<String> claimed = new HashSet<>();

  private AllowList(Node vary) {
    combinations = Variables.combinations(vary);
    variables = vary.mapping().keys();
  }

  /** Returns the same data with {@link Scalar#withheld} in place of each private value. */
  static Mapping apply(Mapping scenario) {
    var list = new AllowList(scenario.get("vary"));
    Key root = Key.key("", ScenarioKeys.SCENARIO, "");
    Mapping stored = list.stored(scenario.without("vary"), root).mapping();
    Set<String> shown = Variables.usedIn(stored.without("description"));
    shown.addAll(list.claimed);
    return scenario.map((key, value) -> key.equals("vary") ? vary(value, shown) : stored.get(key));
  }

  /** A variable that goes only into private values is as private as they are. */
  private static Node vary(Node vary, Set<String> shown) {
    UnaryOperator<Scalar> quantities =
        value -> keep(value, List.of(value.exact().strip()), Harmless::quantity);
    return vary instanceof Mapping variables
        ? variables.map((name, list) -> shown.contains(name) ? list : list.mapScalars(quantities))
        : vary;
  }

  private Node stored(Node node, Key key) {
    return switch (node) {
      case Scalar scalar -> stored(scalar, key.storage());
      case Sequence words when key.storage() == Storage.PROGRAM && !words.items().isEmpty() -> {
        var stored = new ArrayList<>(withhold(words).items());
        stored.set(0, stored(words.items().getFirst(), key));
        yield new Sequence(words.location(), stored);
      }
      case Sequence sequence -> sequence.map(item -> stored(item, key));
      case Mapping invalid when key.form() == Form.Basic.SCALAR -> withhold(invalid);
      case Mapping mapping -> mapping.map((name, _) -> entry(mapping, name, key));
    };
  }

  private Scalar stored(Scalar scalar, Storage storage) {
    return switch (storage) {
      case PUBLIC, CONTENDER, SELECTOR -> scalar;
      case PRIVATE -> keep(scalar, Harmless::reference);
      case JVM_FLAG -> keep(scalar, Harmless::flag);
      case PATH -> keep(scalar, Harmless::path);
      case URL -> keep(scalar, Harmless::url);
      case PROGRAM -> keep(scalar, Harmless::program);
      case OPTION -> keep(scalar, Harmless::option);
      case SQL -> keep(scalar, text -> ScenarioFiles.isBundledText(text) ? text : "");
      case DATABASE -> keep(scalar, text -> text.equalsIgnoreCase("private") ? text : "");
    };
  }

  /** If a key contains a variable, its value must be allowed under each of the key's spellings. */
  private Node entry(Mapping mapping, String name, Key outer) {
    Node value = mapping.get(name);
    for (String spelling : spellings(new Scalar(value.location().under("key"), name))) {
      value = stored(value, declaration(mapping, spelling, outer));
    }
    return value;
  }

  private Key declaration(Mapping mapping, String name, Key outer) {
    Key key = outer.form().key(name);
    if (outer.storage() == Storage.SELECTOR) {
      claimed.add(name);
      boolean known = variables.contains(name) || ScenarioKeys.POINTS.contains(name);
      return key.withStorage(known ? Storage.PUBLIC : Storage.OPTION);
    }
    boolean ofModel = outer.storage() == Storage.CONTENDER && mapping.has("model");
    boolean option = ofModel && key.storage() == Storage.PRIVATE && !ContenderKeys.MODEL.has(name);
    return option ? key.withStorage(Storage.OPTION) : key;
  }

  private Node withhold(Node node) {
    return node.mapScalars(scalar -> keep(scalar, Harmless::reference));
  }

  /** Keeps a scalar that {@code harmless} leaves as it is, whatever its variables stand for. */
  private Scalar keep(Scalar scalar, UnaryOperator<String> harmless) {
    return keep(scalar, spellings(scalar), harmless);
  }

  private static Scalar keep(Scalar scalar, List<String> texts, UnaryOperator<String> harmless) {
    Predicate<String> unchanged =
        text -> Harmless.reference(text).equals(text) || harmless.apply(text).equals(text);
    boolean allowed = !texts.contains(Harmless.OMITTED) && texts.stream().allMatch(unchanged);
    return allowed ? scalar : Scalar.withheld(scalar.location());
  }

  private List<String> spellings(Scalar scalar) {
    return Variables.usedIn(scalar).isEmpty()
        ? List.of(scalar.exact().strip())
        : combinations.stream()
            .map(values -> Variables.substitute(scalar, values).scalar().exact().strip())
            .distinct()
            .toList();
  }
}
