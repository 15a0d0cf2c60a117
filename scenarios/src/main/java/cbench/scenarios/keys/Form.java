package cbench.scenarios.keys;

import cbench.scenarios.yaml.Mapping;
import cbench.scenarios.yaml.Node;
import cbench.scenarios.yaml.Scalar;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The shape that a key's value may have. Its reader checks ranges and the rules between keys. */
public sealed interface Form {
  /** The forms that have no parameters. */
  enum Basic implements Form {
    SCALAR,
    /** A duration or a size, with its unit. */
    QUANTITY,
    /** A quantity, or a distribution of quantities. */
    AMOUNT,
    /** A list of words, or one line that is split at its spaces. */
    COMMAND,
    /** A list of steps, which may hold further lists. */
    STEPS,
    /** A model with its options, a command or a URL. */
    CONTENDER
  }

  /** A mapping that may hold only the declared keys. Error messages list them in this order. */
  record Section(List<Key> keys) implements Form {
    Section(Key... keys) {
      this(List.of(keys));
    }

    /** Returns {@code node} as a mapping, and refuses a key that is not declared here. */
    public Mapping read(Node node) {
      return node.mapping(names());
    }

    public List<String> names() {
      return keys.stream().map(Key::name).toList();
    }

    public List<String> names(Key.Trait trait) {
      return keys.stream().filter(key -> key.traits().contains(trait)).map(Key::name).toList();
    }

    public boolean has(String name) {
      return find(name).isPresent();
    }

    Section plus(List<Key> more) {
      return new Section(Stream.concat(keys.stream(), more.stream()).toList());
    }
  }

  /** One of some words, in any case. */
  record Choice(List<String> words) implements Form {}

  /** A mapping whose keys the user chooses. */
  record Named(Form value) implements Form {}

  /** One item or a list of them. If it is {@code alwaysList}, one item counts as a list of one. */
  record OneOrMore(Form item, boolean alwaysList) implements Form {}

  /** A list of a low and a high value. */
  record Pair(Form item) implements Form {}

  /** A value that has one of two forms. */
  record Either(Form first, Form second) implements Form {}

  /** A section that may also be written as just the value of {@code key}. */
  record Shorthand(Section section, String key) implements Form {}

  default Form oneOrMore() {
    return new OneOrMore(this, false);
  }

  default Form list() {
    return new OneOrMore(this, true);
  }

  /** Returns whether {@code --set} selects an item even where one is written without brackets. */
  default boolean isList() {
    return this == Basic.STEPS || (this instanceof OneOrMore list && list.alwaysList());
  }

  /** Returns the declaration of a key in a mapping of this form. An unknown key is private. */
  default Key key(String name) {
    return find(name).orElseGet(() -> Key.key(name, Basic.SCALAR, ""));
  }

  default Optional<Key> find(String name) {
    return switch (this) {
      case Section(List<Key> keys) -> keys.stream().filter(k -> k.name().equals(name)).findFirst();
      case Named named -> Optional.of(Key.key(name, named.value(), ""));
      case OneOrMore list -> list.item().find(name);
      case Either either -> either.first().find(name).or(() -> either.second().find(name));
      case Shorthand shorthand -> shorthand.section().find(name);
      case Basic.AMOUNT -> RequestKeys.DISTRIBUTION.find(name);
      case Basic.STEPS -> RequestKeys.STEP.find(name);
      case Basic.CONTENDER -> ContenderKeys.ALL.find(name);
      case Basic _, Choice _, Pair _ -> Optional.empty();
    };
  }

  /** Returns the mapping that {@code node} is short for, or else {@code node} itself. */
  default Node spellOut(Node node) {
    return switch (this) {
      case OneOrMore list -> list.item().spellOut(node);
      case Shorthand(_, String key) when node instanceof Scalar && !node.isBlank() ->
          Mapping.of(key, node);
      case Basic basic when basic == Basic.CONTENDER && node instanceof Scalar ->
          Mapping.of("model", node);
      default -> node;
    };
  }
}
