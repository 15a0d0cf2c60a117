package cbench.scenarios;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** A YAML mapping, in the order written. Each value's place is the line of its key. */
record Fields(Place place, Map<String, Node> entries) implements Node {

  @Override
  public String shown() {
    return entries.isEmpty() ? "{}" : "the keys " + Choices.list(entries.keySet());
  }

  @Override
  public Fields fields() {
    return this;
  }

  @Override
  public Collection<Node> children() {
    return entries.values();
  }

  boolean has(String key) {
    return entries.containsKey(key);
  }

  Optional<Node> find(String key) {
    return Optional.ofNullable(entries.get(key));
  }

  Node required(String key) {
    Node value = entries.get(key);
    if (value == null) {
      throw error("the key '" + key + "' is missing");
    }
    return value;
  }

  /** The value of {@code key}, as if {@code fallback} had been written where it is absent. */
  Node get(String key, String fallback) {
    return entries.getOrDefault(key, new Text(place.under(key), fallback));
  }

  /** The value of {@code key}; where it is absent, a blank that has no items and no fields. */
  Node get(String key) {
    return get(key, "");
  }

  Fields with(String key, Node value) {
    var changed = new LinkedHashMap<>(entries);
    changed.put(key, value);
    return new Fields(place, changed);
  }

  Fields without(String key) {
    var changed = new LinkedHashMap<>(entries);
    changed.remove(key);
    return new Fields(place, changed);
  }
}
