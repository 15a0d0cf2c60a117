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

/** Lists of values, and every way to take one from each. */
public final class Combinations {
  private Combinations() {}

  /** The values that {@code list} holds, which must differ. */
  public static List<String> values(Node list, int limit, Function<Scalar, String> reader) {
    var values = new LinkedHashMap<String, String>();
    for (Node item : list.someItems(limit, "values")) {
      String value = reader.apply(item.text());
      if (values.put(QuantitySpelling.identity(value), value) != null) {
        throw item.error(item.shown() + " is listed twice");
      }
    }
    return List.copyOf(values.values());
  }

  /** Every combination; the last axis changes fastest. */
  public static List<Map<String, String>> product(
      Map<String, List<String>> axes, Location place, int limit, String what) {
    List<Map<String, String>> product = List.of(Map.of());
    for (Map.Entry<String, List<String>> axis : axes.entrySet()) {
      Limits.check(place, (long) product.size() * axis.getValue().size(), limit, what);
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

  /** A combination as names show it: {@code [threads=8,queue=10]}, or nothing. */
  public static String label(Map<String, String> combination) {
    var label = new StringJoiner(",", "[", "]").setEmptyValue("");
    combination.forEach((name, value) -> label.add(name + "=" + value));
    return label.toString();
  }
}
