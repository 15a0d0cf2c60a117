package cbench.scenarios.yaml;

import cbench.scenarios.ScenarioException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A scenario's data, which remembers where it was written. Every scalar is text: the key that holds
 * it decides what it means, so quoting never matters.
 */
public sealed interface Node permits Scalar, Sequence, Mapping {

  Location place();

  /** What this is, for an error message. */
  String shown();

  default ScenarioException error(String cause) {
    return place().error(cause);
  }

  default Collection<Node> children() {
    return List.of();
  }

  /** How many values this holds, itself included. */
  default long size() {
    long size = 1;
    for (Node child : children()) {
      size += child.size();
    }
    return size;
  }

  /** The same structure, with each of its texts changed. */
  default Node mapTexts(UnaryOperator<Scalar> change) {
    return switch (this) {
      case Scalar text -> change.apply(text);
      case Sequence(Location place, List<Node> items) ->
          new Sequence(place, items.stream().map(item -> item.mapTexts(change)).toList());
      case Mapping(Location place, Map<String, Node> entries) -> {
        var changed = new LinkedHashMap<>(entries);
        changed.replaceAll((_, value) -> value.mapTexts(change));
        yield new Mapping(place, changed);
      }
    };
  }

  /** The texts in this, in order. */
  default Stream<Scalar> texts() {
    return this instanceof Scalar text ? Stream.of(text) : children().stream().flatMap(Node::texts);
  }

  default boolean isBlank() {
    return false;
  }

  default Scalar text() {
    throw error("expected one value, found " + shown());
  }

  /** One value stands for a list of it. */
  default List<Node> items() {
    return isBlank() ? List.of() : List.of(this);
  }

  default Mapping fields() {
    if (isBlank()) {
      return new Mapping(place(), Map.of());
    }
    throw error("expected 'key: value' pairs, found " + shown());
  }

  /** The fields, none of which has a key outside {@code keys}. */
  default Mapping fields(Collection<String> keys) {
    Mapping fields = fields();
    for (Map.Entry<String, Node> entry : fields.entries().entrySet()) {
      if (!keys.contains(entry.getKey())) {
        Location line = entry.getValue().place().under("");
        throw line.error(Suggestions.unknown("key", entry.getKey(), keys));
      }
    }
    return fields;
  }

  default List<Node> pair() {
    if (items().size() != 2) {
      throw error("expected two values, [LOW, HIGH], found " + shown());
    }
    return items();
  }

  /** The items, of which there are from one to {@code limit}. */
  default List<Node> someItems(int limit, String what) {
    List<Node> items = items();
    if (items.isEmpty()) {
      throw error("the list of " + what + " is empty");
    }
    Limits.check(place(), items.size(), limit, what);
    return items;
  }
}
