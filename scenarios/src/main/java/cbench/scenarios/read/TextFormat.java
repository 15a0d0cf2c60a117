package cbench.scenarios.read;

import cbench.scenarios.Place;
import java.util.Locale;
import java.util.regex.Pattern;

/** The syntax of one text of a request, which tells the {@link Place} of each value in it. */
enum TextFormat {
  PATH,
  HEADER,
  JSON,
  FORM,
  XML,
  PLAIN;

  private static final Pattern FORM_START = Pattern.compile("[\\w.%\\[\\]-]+=");

  /** Goes by the body's Content-Type, or by how the body starts if that is empty. */
  static TextFormat ofBody(String contentType, String body) {
    String type = contentType.toLowerCase(Locale.ROOT).split(";", 2)[0].strip();
    if (type.isEmpty()) {
      String start = body.stripLeading();
      return start.startsWith("{") || start.startsWith("[")
          ? JSON
          : start.startsWith("<") ? XML : FORM_START.matcher(start).lookingAt() ? FORM : PLAIN;
    }
    return type.endsWith("json")
        ? JSON
        : type.endsWith("xml") ? XML : type.endsWith("urlencoded") ? FORM : PLAIN;
  }

  /** Returns the place of a value that follows the text {@code before}. */
  Place placeAfter(String before) {
    return switch (this) {
      case PATH ->
          before.isEmpty() ? Place.TARGET : before.contains("?") ? Place.QUERY : Place.PATH;
      case HEADER -> Place.HEADER;
      case JSON -> endsInString(before) ? Place.JSON_STRING : Place.JSON;
      case FORM -> Place.QUERY;
      case XML -> Place.XML;
      case PLAIN -> Place.TEXT;
    };
  }

  /** Returns text that the scenario itself gives, as it is sent. */
  String literal(String text) {
    return this == PATH ? Place.encodeUnsafe(text) : text;
  }

  /**
   * Returns an environment variable as it is sent. It is escaped where it can only be one value: in
   * a JSON string, or after a parameter's name. Elsewhere it may be a whole path or body.
   */
  String fromEnvironment(String value, String before) {
    String text = this == PATH || this == HEADER ? Place.HEADER.escape(value.strip()) : value;
    Place place = placeAfter(before);
    boolean named =
        before.lastIndexOf('=') > Math.max(before.lastIndexOf('&'), before.lastIndexOf('?'));
    return place == Place.JSON_STRING || (place == Place.QUERY && named)
        ? place.escape(text)
        : literal(text);
  }

  private static boolean endsInString(String json) {
    boolean inside = false;
    for (int i = 0; i < json.length(); i++) {
      if (json.charAt(i) == '"') {
        inside = !inside;
      } else if (json.charAt(i) == '\\') {
        i++;
      }
    }
    return inside;
  }
}
