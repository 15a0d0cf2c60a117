package cbench.scenarios.yaml;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** A YAML mapping, in the order written. Each value's location is the line of its key. */
public record Mapping(Location location, Map<String, Node> entries) implements Node {
  public static Mapping of(String key, Node value) {
    return new Mapping(value.location(), Map.of(key, value));
  }

  @Override
  public String shown() {
    return entries.isEmpty() ? "{}" : "the keys " + Suggestions.list(entries.keySet());
  }

  @Override
  public Mapping mapping() {
    return this;
  }

  public Set<String> keys() {
    return entries.keySet();
  }

  public boolean has(String key) {
    return entries.containsKey(key);
  }

  public Optional<Node> find(String key) {
    return Optional.ofNullable(entries.get(key));
  }

  public Node required(String key) {
    return find(key).orElseThrow(() -> error("the key '" + key + "' is missing"));
  }

  /**
   * Returns the value of {@code key}, as if {@code fallback} had been written where it is absent.
   */
  public Node get(String key, String fallback) {
    return entries.getOrDefault(key, new Scalar(location.under(key), fallback));
  }

  /** Returns the value of {@code key}, or a blank if it is absent. */
  public Node get(String key) {
    return get(key, "");
  }

  /** Returns the same keys, each with the value that {@code change} gives for it. */
  public Mapping map(BiFunction<String, Node, Node> change) {
    return copy(copy -> copy.replaceAll(change));
  }

  public Mapping with(String key, Node value) {
    return copy(copy -> copy.put(key, value));
  }

  public Mapping without(String key) {
    return copy(copy -> copy.remove(key));
  }

  /** Returns a copy whose entries {@code edit} has changed. */
  public Mapping copy(Consumer<Map<String, Node>> edit) {
    var copy = new LinkedHashMap<>(entries);
    edit.accept(copy);
    return new Mapping(location, copy);
  }
}
