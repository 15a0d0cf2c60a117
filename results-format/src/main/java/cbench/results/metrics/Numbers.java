package cbench.results.metrics;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.regex.Pattern;

/** Writes numbers as text, in the same way in every locale. */
public final class Numbers {
  private static final Pattern THOUSANDS = Pattern.compile("(?<=\\d)(?=(\\d{3})+$)");

  private Numbers() {}

  /** Writes three significant digits, and all those before the point: 0.0412, 4.20, 12,345. */
  public static String significant(double value) {
    return value == 0 ? "0" : fixed(value, decimals(value));
  }

  public static int decimals(double value) {
    BigDecimal rounded = BigDecimal.valueOf(value).round(new MathContext(3));
    return value == 0 ? 0 : Math.clamp(2L - (rounded.precision() - rounded.scale() - 1), 0, 6);
  }

  public static String fixed(double value, int decimals) {
    return grouped(BigDecimal.valueOf(value).setScale(decimals, RoundingMode.HALF_UP));
  }

  /** Writes a number that someone chose, such as a bound or a rate, without added zeros. */
  public static String plain(double value) {
    return grouped(BigDecimal.valueOf(value).round(new MathContext(10)).stripTrailingZeros());
  }

  /** Writes a count with its noun, as in "1 round" or "3 rounds". */
  public static String count(long count, String noun) {
    return plain((double) count) + " " + noun + (count == 1 ? "" : "s");
  }

  private static String grouped(BigDecimal number) {
    String text = number.toPlainString();
    int point = text.contains(".") ? text.indexOf('.') : text.length();
    return point < 4
        ? text
        : THOUSANDS.matcher(text.substring(0, point)).replaceAll(",") + text.substring(point);
  }
}
