package cbench.reports.page;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Small pieces of English. */
public final class English {
  public static final int LISTED = 6;

  private English() {}

  /** "a, b and c"; of a long list, the start and a count. */
  public static String list(List<String> items) {
    if (items.size() > LISTED) {
      return String.join(", ", items.subList(0, LISTED - 1))
          + " and "
          + (items.size() - LISTED + 1)
          + " more";
    }
    return items.size() < 2
        ? String.join("", items)
        : String.join(", ", items.subList(0, items.size() - 1)) + " and " + items.getLast();
  }

  /** "db=2ms, n=4", sorted by name. */
  public static String settings(Map<String, String> values) {
    return new TreeMap<>(values)
        .entrySet().stream().map(e -> e.getKey() + "=" + e.getValue()).collect(joining(", "));
  }

  /** The settings other than one. */
  public static Map<String, String> without(Map<String, String> settings, String name) {
    var rest = new TreeMap<>(settings);
    rest.remove(name);
    return rest;
  }

  /** " (text)", or nothing for no text. */
  public static String aside(String text) {
    return text.isEmpty() ? "" : " (" + text + ")";
  }

  /** Leaves "p99" as it is. */
  public static String capital(String text) {
    return text.isEmpty() || text.startsWith("p9")
        ? text
        : Character.toUpperCase(text.charAt(0)) + text.substring(1);
  }

  public static String sentence(String text) {
    String stripped = text.strip();
    return stripped.endsWith(".") || stripped.endsWith("?") || stripped.endsWith("!")
        ? stripped
        : stripped + ".";
  }
}
