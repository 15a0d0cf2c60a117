package cbench.scenarios;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.io.JsonStringEncoder;
import tools.jackson.databind.json.JsonMapper;

/** Where a value stands in a request, which decides how it is escaped. */
public enum Place {
  /** The start of a path, where a value is a whole path or URL, as a Location header gives it. */
  TARGET,
  /** A segment of a path. */
  PATH,
  /** A query, or a form's body. */
  QUERY,
  HEADER,
  /** JSON, between quotes. */
  JSON_STRING,
  /** JSON, outside quotes. */
  JSON,
  XML,
  /** Any other text, in which a value stands as it is. */
  TEXT;

  private static final Pattern UNSAFE =
      Pattern.compile("%(?!\\p{XDigit}{2})|[^\\w%.~!$&'()*+,;=:@/?-]");
  private static final Pattern AROUND_TARGET = Pattern.compile("(?is)^https?://[^/]*|#.*");
  private static final Pattern JSON_LITERAL =
      Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][+-]?\\d+)?|true|false|null");
  private static final Pattern BOOLEAN = Pattern.compile("(?i)true|false");
  private static final Pattern OTHER_NUMBER = Pattern.compile("[+-]?[.,]?\\d[\\d.,' \\u00a0]*");

  /**
   * Returns the value as it is to be sent. If it can't stand here, this throws an {@link
   * IllegalArgumentException} whose message follows the value's name, and does not quote it.
   */
  public String escape(String value) {
    return switch (this) {
      case TARGET -> target(value);
      case PATH -> {
        refuseIf(value.isEmpty(), "is empty, which would make it another path");
        yield QUERY.escape(value);
      }
      case QUERY -> URLEncoder.encode(value, UTF_8).replace("+", "%20");
      case HEADER -> line(value);
      case JSON_STRING -> new String(JsonStringEncoder.getInstance().quoteAsCharArray(value));
      case JSON -> json(value);
      case XML ->
          value
              .replace("&", "&amp;")
              .replace("<", "&lt;")
              .replace(">", "&gt;")
              .replace("\"", "&quot;")
              .replace("'", "&apos;");
      case TEXT -> value;
    };
  }

  /** Percent-encodes what a path with its query can't hold. What is encoded stays as it is. */
  public static String encodeUnsafe(String path) {
    HexFormat hex = HexFormat.of().withPrefix("%").withUpperCase();
    return UNSAFE.matcher(path).replaceAll(c -> hex.formatHex(c.group().getBytes(UTF_8)));
  }

  private static String target(String value) {
    String path = AROUND_TARGET.matcher(value).replaceAll("");
    refuseIf(!path.startsWith("/"), "is neither a path that starts with / nor a URL with one");
    return encodeUnsafe(path);
  }

  private static String line(String value) {
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      if (Character.isISOControl(c) && c != '\t') {
        throw new IllegalArgumentException("holds the control character U+%04X".formatted((int) c));
      }
    }
    return value;
  }

  private static String json(String value) {
    if (JSON_LITERAL.matcher(value).matches() || isStructure(value)) {
      return value;
    }
    if (BOOLEAN.matcher(value).matches()) {
      // Spreadsheets write TRUE and FALSE.
      return value.toLowerCase(Locale.ROOT);
    }
    refuseIf(
        OTHER_NUMBER.matcher(value).matches(),
        "is not a number as JSON writes one, such as 1234.5; if it is text, put its ${…} in quotes");
    return '"' + JSON_STRING.escape(value) + '"';
  }

  private static boolean isStructure(String value) {
    try {
      return (value.startsWith("{") || value.startsWith("["))
          && JsonMapper.shared().readTree(value).isContainer();
    } catch (JacksonException _) {
      return false;
    }
  }

  private static void refuseIf(boolean wrong, String complaint) {
    if (wrong) {
      throw new IllegalArgumentException(complaint);
    }
  }
}
