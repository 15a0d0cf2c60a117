package cbench.harness.dynamic;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** What a JSON path leads to. {@code text} is a string's content, or any other value as JSON. */
public record JsonValue(Type type, String text) {
  /** Numbers and null are not compared as text. */
  public enum Type {
    NUMBER,
    NULL,
    OTHER
  }

  /**
   * Takes a value as JSON parsers give it: a string, a number, a boolean, a map, a list or null.
   */
  public static JsonValue of(@Nullable Object value) {
    return switch (value) {
      case null -> new JsonValue(Type.NULL, "null");
      case BigDecimal number when Math.abs(number.scale()) < 100 ->
          new JsonValue(Type.NUMBER, number.toPlainString());
      case Number number -> new JsonValue(Type.NUMBER, number.toString());
      case String text -> new JsonValue(Type.OTHER, text);
      default -> new JsonValue(Type.OTHER, JsonMapper.shared().writeValueAsString(value));
    };
  }

  /** A scenario's {@code null} is read as an empty text, and 1.50 is the same number as 1.5. */
  boolean matches(String expected) {
    try {
      return text.equals(expected)
          || (type == Type.NULL && expected.isEmpty())
          || (type == Type.NUMBER && new BigDecimal(text).compareTo(new BigDecimal(expected)) == 0);
    } catch (NumberFormatException _) {
      return false;
    }
  }
}
