package cbench.scenarios;

import cbench.api.Units;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;

/** Lists of values, and every way to take one from each. */
final class Sweep {
  private static final Pattern QUANTITY = Pattern.compile("[\\d.]+ *\\p{L}*");

  private Sweep() {}

  /** The values that {@code list} holds, which must differ. */
  static List<String> values(Node list, int limit, Function<Text, String> reader) {
    var values = new LinkedHashMap<String, String>();
    for (Node item : list.someItems(limit, "values")) {
      String value = reader.apply(item.text());
      if (values.put(identity(value), value) != null) {
        throw item.error(item.shown() + " is listed twice");
      }
    }
    return List.copyOf(values.values());
  }

  /** Every combination; the last axis changes fastest. */
  static List<Map<String, String>> product(
      Map<String, List<String>> axes, Place place, int limit, String what) {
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
  static String label(Map<String, String> combination) {
    var label = new StringJoiner(",", "[", "]").setEmptyValue("");
    combination.forEach((name, value) -> label.add(name + "=" + value));
    return label.toString();
  }

  /** {@code value} with a quantity's spacing, and a duration's unit, in their usual form. */
  static String tidy(String value) {
    if (quantity(value, Units::nanos).isPresent()) {
      return value.replace(" ", "").toLowerCase(Locale.ROOT).replace('µ', 'u').replace('μ', 'u');
    }
    return quantity(value, Units::bytes).isPresent() ? value.replace(" ", "") : value;
  }

  /** Equal for two spellings of one value, such as {@code 1s} and {@code 1000 ms}. */
  static String identity(String value) {
    return quantity(value, Units::nanos)
        .map(nanos -> nanos + "ns")
        .or(() -> quantity(value, Units::bytes).map(bytes -> bytes == 0 ? "0ns" : bytes + "b"))
        .orElse(value.replace(" ", "").toLowerCase(Locale.ROOT));
  }

  private static Optional<Long> quantity(String value, ToLongFunction<String> reader) {
    try {
      return QUANTITY.matcher(value).matches()
          ? Optional.of(reader.applyAsLong(value))
          : Optional.empty();
    } catch (IllegalArgumentException otherKindOfValue) {
      return Optional.empty();
    }
  }
}
