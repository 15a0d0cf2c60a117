package cbench.scenarios.expand;

import cbench.scenarios.yaml.Limits;
import cbench.scenarios.yaml.Location;
import cbench.scenarios.yaml.Node;
import cbench.scenarios.yaml.Scalar;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;

/** Reads lists of values, and forms every combination of one value from each. */
public final class Combinations {
  private Combinations() {}

  /** Returns the values in {@code list}, and refuses one that is listed twice. */
  public static List<String> values(Node list, int limit, Function<Scalar, String> reader) {
    var values = new LinkedHashMap<String, String>();
    for (Node item : list.someItems(limit, "values")) {
      String value = reader.apply(item.scalar());
      String earlier = values.put(QuantitySpelling.identity(value), value);
      item.refuseValueIf(earlier != null, "is listed twice");
    }
    return List.copyOf(values.values());
  }

  /** Returns every combination. The last axis changes fastest. */
  public static List<Map<String, String>> product(
      Map<String, List<String>> axes, Location location, int limit, String what) {
    List<Map<String, String>> product = List.of(Map.of());
    for (Map.Entry<String, List<String>> axis : axes.entrySet()) {
      Limits.check(location, (long) product.size() * axis.getValue().size(), limit, what);
      var longer = new ArrayList<Map<String, String>>();
      for (Map<String, String> start : product) {
        for (String value : axis.getValue()) {
          var combination = new LinkedHashMap<>(start);
          combination.put(axis.getKey(), value);
          longer.add(Collections.unmodifiableMap(combination));
        }
      }
      product = longer;
    }
    return product;
  }

  /** Returns a suffix such as {@code [threads=8,queue=10]}, which is empty for no values. */
  public static String label(Map<String, String> combination) {
    var label = new StringJoiner(",", "[", "]").setEmptyValue("");
    combination.forEach((name, value) -> label.add(name + "=" + value));
    return label.toString();
  }
}
