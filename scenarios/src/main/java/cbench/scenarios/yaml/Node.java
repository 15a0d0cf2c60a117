package cbench.scenarios.yaml;

import cbench.scenarios.ScenarioException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A part of a scenario's data, which remembers where it was written. Every scalar is text: the key
 * that holds it decides what it means, so quoting never matters.
 */
public sealed interface Node permits Scalar, Sequence, Mapping {
  Location location();

  /** Describes this node for an error message, without any value from the environment. */
  String shown();

  default ScenarioException error(String cause) {
    return location().error(cause);
  }

  /** Throws an error at this node's location if {@code wrong} is true. */
  default void refuseIf(boolean wrong, String cause) {
    if (wrong) {
      throw error(cause);
    }
  }

  /** Does the same as {@link #refuseIf}, with a message that starts by quoting the value. */
  default void refuseValueIf(boolean wrong, String complaint) {
    if (wrong) {
      throw error(shown() + " " + complaint);
    }
  }

  default Collection<Node> children() {
    return switch (this) {
      case Scalar _ -> List.of();
      case Sequence sequence -> sequence.items();
      case Mapping mapping -> mapping.entries().values();
    };
  }

  /** Returns how many values this node holds, itself included. */
  default long size() {
    return 1 + children().stream().mapToLong(Node::size).sum();
  }

  /** Returns the same structure with each scalar changed. */
  default Node mapScalars(UnaryOperator<Scalar> change) {
    return switch (this) {
      case Scalar scalar -> change.apply(scalar);
      case Sequence sequence -> sequence.map(item -> item.mapScalars(change));
      case Mapping mapping -> mapping.map((_, value) -> value.mapScalars(change));
    };
  }

  /** Returns the scalars in this node at any depth, in order. */
  default Stream<Scalar> scalars() {
    return this instanceof Scalar one ? Stream.of(one) : children().stream().flatMap(Node::scalars);
  }

  default boolean isBlank() {
    return false;
  }

  /** Returns this node as a scalar, and refuses a sequence or a mapping. */
  default Scalar scalar() {
    throw error("expected one value, found " + shown());
  }

  /** Returns this node as a mapping. A blank counts as an empty one, and the rest is refused. */
  default Mapping mapping() {
    refuseIf(!isBlank(), "expected 'key: value' pairs, found " + shown());
    return new Mapping(location(), Map.of());
  }

  /** Returns this node as a mapping, and refuses a key that is not among {@code keys}. */
  default Mapping mapping(Collection<String> keys) {
    Mapping mapping = mapping();
    for (String key : mapping.keys()) {
      if (!keys.contains(key)) {
        throw mapping.get(key).location().under("").error(Suggestions.unknown("key", key, keys));
      }
    }
    return mapping;
  }

  /** Returns the entries of a mapping whose keys the user chooses, and refuses too many. */
  default Map<String, Node> entries(int limit, String what) {
    Limits.check(location(), mapping().keys().size(), limit, what);
    return mapping().entries();
  }

  /** Returns the items of a sequence. A blank has none, and any other node is its own one item. */
  default List<Node> items() {
    return isBlank() ? List.of() : List.of(this);
  }

  /** Returns the items, and refuses more than {@code limit} of them. */
  default List<Node> items(int limit, String what) {
    Limits.check(location(), items().size(), limit, what);
    return items();
  }

  /** Returns the items, and refuses both an empty list and more than {@code limit} of them. */
  default List<Node> someItems(int limit, String what) {
    refuseIf(items().isEmpty(), "the list of " + what + " is empty");
    return items(limit, what);
  }

  default List<Node> pair() {
    refuseIf(items().size() != 2, "expected two values, [LOW, HIGH], found " + shown());
    return items();
  }
}
