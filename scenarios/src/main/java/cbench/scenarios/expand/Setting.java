package cbench.scenarios.expand;

import cbench.scenarios.yaml.Mapping;
import cbench.scenarios.yaml.Node;
import cbench.scenarios.yaml.Scalar;
import cbench.scenarios.yaml.Sequence;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One value of a scenario as it was written, before any environment variable is read.
 *
 * @param path the keys and the positions in lists that lead to it
 */
public record Setting(List<String> path, String text) {
  /** Returns the path as {@code --set} takes it. */
  public String key() {
    return String.join(".", path);
  }

  public boolean isWithheld() {
    return text.equals(Scalar.WITHHELD);
  }

  /** Returns every value of {@code data}, in order. */
  public static List<Setting> all(Node data) {
    var all = new ArrayList<Setting>();
    collect(data, List.of(), all);
    return all;
  }

  private static void collect(Node node, List<String> path, List<Setting> all) {
    Function<Object, List<String>> under =
        last -> Stream.concat(path.stream(), Stream.of(last.toString())).toList();
    switch (node) {
      case Scalar scalar -> all.add(new Setting(path, scalar.exact()));
      case Sequence(_, var items) ->
          IntStream.range(0, items.size()).forEach(i -> collect(items.get(i), under.apply(i), all));
      case Mapping(_, var entries) -> entries.forEach((k, v) -> collect(v, under.apply(k), all));
    }
  }
}
