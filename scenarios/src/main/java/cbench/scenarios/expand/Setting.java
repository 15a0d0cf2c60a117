package cbench.scenarios.expand;

import cbench.scenarios.yaml.Mapping;
import cbench.scenarios.yaml.Node;
import cbench.scenarios.yaml.Scalar;
import cbench.scenarios.yaml.Sequence;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One value of a scenario as it was written, with no variable of the environment read.
 *
 * @param path the keys and the positions in lists that lead to it
 */
public record Setting(List<String> path, String text) {

  /** The path as {@code --set} takes it. */
  public String key() {
    return String.join(".", path);
  }

  /** Every value of {@code data}, in order. */
  public static List<Setting> all(Node data) {
    return under(List.of(), data).toList();
  }

  public boolean isWithheld() {
    return text.equals(Scalar.WITHHELD);
  }

  private static Stream<Setting> under(List<String> path, Node node) {
    return switch (node) {
      case Scalar text -> Stream.of(new Setting(path, text.exact()));
      case Sequence(_, List<Node> items) ->
          IntStream.range(0, items.size())
              .boxed()
              .flatMap(i -> under(longer(path, i.toString()), items.get(i)));
      case Mapping fields ->
          fields.entries().entrySet().stream()
              .flatMap(entry -> under(longer(path, entry.getKey()), entry.getValue()));
    };
  }

  private static List<String> longer(List<String> path, String last) {
    var longer = new ArrayList<>(path);
    longer.add(last);
    return List.copyOf(longer);
  }
}
