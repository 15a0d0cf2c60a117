package cbench.scenarios;

import java.util.Map;

/** Spells out the short forms that a scenario may use in place of a mapping. */
final class Shorthand {
  private Shorthand() {}

  /** A bare model name is short for <code>{model: NAME}</code>. */
  static Fields contender(Node item) {
    return item instanceof Text ? new Fields(item.place(), Map.of("model", item)) : item.fields();
  }

  /** A bare path is short for <code>{path: PATH}</code>. */
  static Fields http(Node node) {
    return node instanceof Text && !node.isBlank()
        ? new Fields(node.place(), Map.of("path", node))
        : node.fields();
  }
}
