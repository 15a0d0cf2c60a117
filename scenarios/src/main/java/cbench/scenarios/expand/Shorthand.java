package cbench.scenarios.expand;

import cbench.scenarios.yaml.Mapping;
import cbench.scenarios.yaml.Node;
import cbench.scenarios.yaml.Scalar;
import java.util.Map;

/** Spells out the short forms that a scenario may use in place of a mapping. */
public final class Shorthand {
  private Shorthand() {}

  /** A bare model name is short for <code>{model: NAME}</code>. */
  public static Mapping contender(Node item) {
    return item instanceof Scalar
        ? new Mapping(item.place(), Map.of("model", item))
        : item.fields();
  }

  /** A bare path is short for <code>{path: PATH}</code>. */
  public static Mapping http(Node node) {
    return node instanceof Scalar && !node.isBlank()
        ? new Mapping(node.place(), Map.of("path", node))
        : node.fields();
  }
}
