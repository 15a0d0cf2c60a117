package cbench.scenarios.yaml;

import java.util.Collection;
import java.util.List;

/** A YAML sequence. */
public record Sequence(Location place, List<Node> items) implements Node {

  @Override
  public String shown() {
    return "a list of " + items.size();
  }

  @Override
  public Collection<Node> children() {
    return items;
  }
}
