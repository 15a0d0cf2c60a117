package cbench.scenarios.yaml;

import java.util.List;
import java.util.function.UnaryOperator;

/** A YAML sequence. */
public record Sequence(Location location, List<Node> items) implements Node {
  @Override
  public String shown() {
    return "a list of " + items.size();
  }

  public Sequence map(UnaryOperator<Node> change) {
    return new Sequence(location, items.stream().map(change).toList());
  }
}
