package cbench.reports.page;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Builds the lists, asides and sentences that the reports' wording has in common. */
public final class English {
  public static final int LISTED = 6;

  private English() {}

  /** Joins words as in "a, b and c". A long list ends with a count of those left out. */
  public static String list(List<String> words) {
    if (words.size() < 2) {
      return String.join("", words);
    }
    int leading = Math.min(words.size(), LISTED) - 1;
    String last = words.size() > LISTED ? (words.size() - leading) + " more" : words.getLast();
    return String.join(", ", words.subList(0, leading)) + " and " + last;
  }

  /** Returns the settings in the order of their names, such as "db=2ms, n=4". */
  public static String settings(Map<String, String> values) {
    return new TreeMap<>(values)
        .entrySet().stream().map(e -> e.getKey() + "=" + e.getValue()).collect(joining(", "));
  }

  /** Returns the settings without the one named. */
  public static Map<String, String> without(Map<String, String> settings, String name) {
    var rest = new TreeMap<>(settings);
    rest.remove(name);
    return rest;
  }

  /** Returns the text in parentheses after a space, or an empty string for an empty text. */
  public static String aside(String text) {
    return text.isEmpty() ? "" : " (" + text + ")";
  }

  /** Capitalises the first letter, unless the text starts with a percentile such as "p99". */
  public static String capital(String text) {
    return text.isEmpty() || text.startsWith("p9")
        ? text
        : Character.toUpperCase(text.charAt(0)) + text.substring(1);
  }

  /** Adds a full stop, unless the text already ends a sentence. */
  public static String sentence(String text) {
    String stripped = text.strip();
    return stripped.endsWith(".") || stripped.endsWith("?") || stripped.endsWith("!")
        ? stripped
        : stripped + ".";
  }
}
