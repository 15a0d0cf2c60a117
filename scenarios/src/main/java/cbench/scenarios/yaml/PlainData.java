package cbench.scenarios.yaml;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Converts between {@link Node}s and the maps, lists, strings and numbers that JSON can hold. A
 * null is a private value that was not stored.
 */
public final class PlainData {
  private static final Pattern WHOLE = Pattern.compile("0|[1-9]\\d{0,8}");

  private PlainData() {}

  public static Map<String, Object> of(Mapping mapping) {
    var map = new LinkedHashMap<String, Object>();
    mapping.entries().forEach((key, value) -> map.put(key, value(value)));
    return Collections.unmodifiableMap(map);
  }

  public static Node node(@Nullable Object data, Location location, int depth) {
    Limits.check(location, depth, Limits.NESTING, "levels of nesting");
    if (data instanceof Map<?, ?> map) {
      var entries = new LinkedHashMap<String, Node>();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        String key = new Scalar(location, String.valueOf(entry.getKey())).name();
        entries.put(key, node(entry.getValue(), location.under(key), depth + 1));
      }
      return new Mapping(location, entries);
    }
    if (data instanceof List<?> list) {
      return new Sequence(
          location, list.stream().map(item -> node(item, location, depth + 1)).toList());
    }
    return data == null ? Scalar.withheld(location) : new Scalar(location, data.toString());
  }

  /** Only small whole numbers become numbers: every JSON reader gives those back as written. */
  private static @Nullable Object value(Node node) {
    return switch (node) {
      case Mapping mapping -> of(mapping);
      case Sequence sequence -> sequence.items().stream().map(PlainData::value).toList();
      case Scalar(_, String text, _) when text.equals(Scalar.WITHHELD) -> null;
      case Scalar(_, String text, _) ->
          WHOLE.matcher(text).matches() ? Integer.valueOf(text) : text;
    };
  }
}
