package cbench.harness.importing;

import cbench.api.Units;
import cbench.scenarios.yaml.Limits;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Collects the lines of a scenario. Text from a trace gets into it only through {@link #name} and
 * {@link #key}.
 */
final class ScenarioText {
  private static final int WIDTH = 98;
  private static final int LONGEST_NAME = 90;
  private static final Pattern UNSAFE =
      Pattern.compile("[^\\p{L}\\p{N} _./{}:*<>-]|[^\\x00-\\uFFFF]");

  private final StringBuilder text = new StringBuilder();

  /**
   * Returns a name that can stand between double quotes, or in a comment, and is never filled in.
   */
  static String name(String raw) {
    String safe = UNSAFE.matcher(raw).replaceAll("_").replaceAll(" +", " ").strip();
    return safe.isEmpty()
        ? "unnamed"
        : safe.substring(0, Math.min(safe.length(), LONGEST_NAME)).strip();
  }

  /** Returns a word that needs no quotes, and that {@code --set} can name. */
  static String key(String raw) {
    String key =
        raw.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-").replaceAll("^[^a-z]+|-$", "");
    return key.isEmpty() ? "service" : key.substring(0, Math.min(key.length(), LONGEST_NAME / 2));
  }

  /** Writes a number to three significant digits. */
  static String number(double value) {
    return BigDecimal.valueOf(value).round(new MathContext(3)).stripTrailingZeros().toPlainString();
  }

  /** Writes a duration to three significant digits, and at least as a microsecond. */
  static String duration(double nanos) {
    return Units.duration(
        BigDecimal.valueOf(Math.max(1000, Math.min(nanos, Limits.STEP_NANOS)))
            .round(new MathContext(3))
            .longValue());
  }

  void line(String line) {
    text.append(line).append('\n');
  }

  void comment(String words) {
    wrap("# ", "# ", words);
  }

  /** Adds a list as a comment, unless it is empty. */
  void list(String title, List<String> items) {
    if (!items.isEmpty()) {
      line("#");
      comment(title);
      items.forEach(item -> wrap("# - ", "#   ", item));
    }
  }

  private void wrap(String first, String later, String words) {
    var line = new StringBuilder(first);
    for (String word : words.split(" ", 0)) {
      if (line.length() + word.length() > WIDTH) {
        line(line.toString().stripTrailing());
        line = new StringBuilder(later);
      }
      line.append(word).append(' ');
    }
    line(line.toString().stripTrailing());
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
