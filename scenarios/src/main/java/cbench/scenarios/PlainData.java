package cbench.scenarios;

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
final class PlainData {
  private static final Pattern WHOLE = Pattern.compile("0|[1-9]\\d{0,8}");

  private PlainData() {}

  static Map<String, Object> of(Fields fields) {
    var map = new LinkedHashMap<String, Object>();
    fields.entries().forEach((key, value) -> map.put(key, value(value)));
    return Collections.unmodifiableMap(map);
  }

  static Node node(@Nullable Object data, Place place, int depth) {
    Limits.check(place, depth, Limits.NESTING, "levels of nesting");
    if (data instanceof Map<?, ?> map) {
      var entries = new LinkedHashMap<String, Node>();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        String key = new Text(place, String.valueOf(entry.getKey())).name();
        entries.put(key, node(entry.getValue(), place.under(key), depth + 1));
      }
      return new Fields(place, entries);
    }
    if (data instanceof List<?> list) {
      return new Items(place, list.stream().map(item -> node(item, place, depth + 1)).toList());
    }
    return data == null ? Text.withheld(place) : new Text(place, data.toString());
  }

  /** Only small whole numbers become numbers: every JSON reader gives those back as written. */
  private static @Nullable Object value(Node node) {
    return switch (node) {
      case Fields fields -> of(fields);
      case Items items -> items.items().stream().map(PlainData::value).toList();
      case Text(_, String text, _) when text.equals(Text.WITHHELD) -> null;
      case Text(_, String text, _) -> WHOLE.matcher(text).matches() ? Integer.valueOf(text) : text;
    };
  }
}
