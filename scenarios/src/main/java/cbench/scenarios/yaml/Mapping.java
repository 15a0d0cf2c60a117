package cbench.scenarios.yaml;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** A YAML mapping, in the order written. Each value's place is the line of its key. */
public record Mapping(Location place, Map<String, Node> entries) implements Node {

  @Override
  public String shown() {
    return entries.isEmpty() ? "{}" : "the keys " + Suggestions.list(entries.keySet());
  }

  @Override
  public Mapping fields() {
    return this;
  }

  @Override
  public Collection<Node> children() {
    return entries.values();
  }

  public boolean has(String key) {
    return entries.containsKey(key);
  }

  public Optional<Node> find(String key) {
    return Optional.ofNullable(entries.get(key));
  }

  public Node required(String key) {
    Node value = entries.get(key);
    if (value == null) {
      throw error("the key '" + key + "' is missing");
    }
    return value;
  }

  /** The value of {@code key}, as if {@code fallback} had been written where it is absent. */
  public Node get(String key, String fallback) {
    return entries.getOrDefault(key, new Scalar(place.under(key), fallback));
  }

  /** The value of {@code key}; where it is absent, a blank that has no items and no fields. */
  public Node get(String key) {
    return get(key, "");
  }

  public Mapping with(String key, Node value) {
    var changed = new LinkedHashMap<>(entries);
    changed.put(key, value);
    return new Mapping(place, changed);
  }

  public Mapping without(String key) {
    var changed = new LinkedHashMap<>(entries);
    changed.remove(key);
    return new Mapping(place, changed);
  }
}
