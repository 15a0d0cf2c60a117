package cbench.scenarios.expand;

import cbench.api.Units;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;

/** Recognises the different ways to write one value of a sweep or a variable. */
public final class QuantitySpelling {
  private static final Pattern QUANTITY = Pattern.compile("[\\d.]+ *\\p{L}*");

  private QuantitySpelling() {}

  /**
   * Returns {@code value} with a quantity's spacing, and a duration's unit, in their usual form.
   */
  static String tidy(String value) {
    // To another program 10M is ten million, and not the same as 10m.
    if (!value.endsWith("M") && quantity(value, Units::nanos).isPresent()) {
      return value.replace(" ", "").toLowerCase(Locale.ROOT).replace('µ', 'u').replace('μ', 'u');
    }
    return quantity(value, Units::bytes).isPresent() ? value.replace(" ", "") : value;
  }

  /** Returns the same text for two spellings of a value, such as {@code 1s} and {@code 1000 ms}. */
  public static String identity(String value) {
    return quantity(value, Units::nanos)
        .map(nanos -> nanos + "ns")
        .or(() -> quantity(value, Units::bytes).map(bytes -> bytes == 0 ? "0ns" : bytes + "b"))
        .orElse(value.replace(" ", "").toLowerCase(Locale.ROOT));
  }

  private static Optional<Long> quantity(String value, ToLongFunction<String> reader) {
    try {
      return Optional.of(value).filter(QUANTITY.asMatchPredicate()).map(reader::applyAsLong);
    } catch (IllegalArgumentException otherKindOfValue) {
      return Optional.empty();
    }
  }
}
