package cbench.api;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations and sizes as people type them. A number without its unit is refused, not guessed. */
public final class Units {
  private static final Pattern QUANTITY =
      Pattern.compile("(\\d{1,15}(?:\\.\\d{1,15})?|\\.\\d{1,15})\\h*(\\p{L}*)");

  private static final Map<String, Long> TIME =
      Map.of(
          "ns", 1L,
          "us", 1_000L,
          "µs", 1_000L,
          "μs", 1_000L,
          "ms", 1_000_000L,
          "s", 1_000_000_000L,
          "sec", 1_000_000_000L,
          "m", 60_000_000_000L,
          "min", 60_000_000_000L,
          "h", 3_600_000_000_000L);

  private static final Map<String, Long> SIZE =
      Map.of(
          "b", 1L,
          "kb", 1_000L,
          "mb", 1_000_000L,
          "gb", 1_000_000_000L,
          "kib", 1L << 10,
          "mib", 1L << 20,
          "gib", 1L << 30);

  private Units() {}

  /** Reads {@code 2ms}, {@code 1.5 s} or {@code 500µs}; throws IllegalArgumentException. */
  public static long nanos(String text) {
    return parse(text, TIME, "duration", "ns, us, ms, s, m or h");
  }

  /** Reads {@code 64kB} or {@code 1 MiB}; throws IllegalArgumentException. */
  public static long bytes(String text) {
    return parse(text, SIZE, "size", "B, kB, MB, GB, KiB, MiB or GiB");
  }

  /** Returns the shortest exact spelling that {@link #nanos} reads back. */
  public static String duration(long nanos) {
    String unit = nanos >= 1_000_000_000L ? "s" : nanos >= 1_000_000 || nanos == 0 ? "ms" : "us";
    return BigDecimal.valueOf(nanos)
            .divide(BigDecimal.valueOf(requireNonNull(TIME.get(unit))))
            .stripTrailingZeros()
            .toPlainString()
        + unit;
  }

  private static long parse(String text, Map<String, Long> units, String noun, String choices) {
    Matcher quantity = QUANTITY.matcher(text.strip().toLowerCase(Locale.ROOT));
    String cause;
    if (!quantity.matches()) {
      cause = text.contains(",") ? "write decimals with a point" : "give a number and " + choices;
    } else {
      var number = new BigDecimal(quantity.group(1));
      Long unit = units.get(quantity.group(2));
      if (unit != null) {
        var value = number.multiply(BigDecimal.valueOf(unit)).setScale(0, RoundingMode.HALF_UP);
        if (value.toBigInteger().bitLength() < Long.SIZE) {
          return value.longValue();
        }
        cause = "it is too large";
      } else if (number.signum() == 0 && quantity.group(2).isEmpty()) {
        return 0;
      } else {
        cause = "it needs a unit: " + choices;
      }
    }
    throw new IllegalArgumentException("'%s' is not a %s; %s".formatted(text, noun, cause));
  }
}
