package cbench.harness.dynamic;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.jayway.jsonpath.JsonPath;
import com.jayway.jsonpath.JsonPathException;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/**
 * A compiled JSON path. One that only names fields and indexes is followed by a {@link JsonCursor}.
 * The other kinds need the whole document.
 */
public final class JsonSelector {
  static final JsonMapper JSON =
      JsonMapper.builder().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS).build();

  /** This is one step of a path, as the library spells it once it is compiled. */
  private static final Pattern STEP = Pattern.compile("\\G(?:\\['([^'\\\\]*)']|\\[(\\d{1,9})])");

  private final String written;
  private final JsonPath path;
  private final @Nullable List<Predicate<JsonCursor>> steps;

  JsonSelector(String written) {
    this.written = written;
    this.path = JsonPath.compile(written);
    String spelled = path.getPath().substring(1);
    List<MatchResult> found = STEP.matcher(spelled).results().toList();
    steps =
        (found.isEmpty() ? 0 : found.getLast().end()) < spelled.length()
            ? null
            : found.stream().map(JsonSelector::step).toList();
  }

  public String written() {
    return written;
  }

  /**
   * Returns the first value that the path leads to, or null if there is none or this is not JSON.
   */
  @Nullable JsonValue find(byte[] body, int length) {
    try {
      return steps != null
          ? follow(steps, body, length)
          : evaluate(JSON.readValue(body, 0, length, Object.class));
    } catch (JacksonException | JsonPathException | IllegalArgumentException _) {
      return null;
    }
  }

  private @Nullable JsonValue evaluate(Object document) {
    Object found = path.read(document);
    if (!path.isDefinite() && found instanceof List<?> all) {
      return all.isEmpty() ? null : JsonValue.of(all.getFirst());
    }
    return JsonValue.of(found);
  }

  private static @Nullable JsonValue follow(
      List<Predicate<JsonCursor>> steps, byte[] body, int length) {
    var cursor = new JsonCursor(body, length);
    for (int i = 0; i < steps.size(); i++) {
      if (!steps.get(i).test(cursor)) {
        return null;
      }
    }
    return cursor.value();
  }

  private static Predicate<JsonCursor> step(MatchResult step) {
    if (step.group(1) == null) {
      int index = Integer.parseInt(step.group(2));
      return cursor -> cursor.enterItem(index);
    }
    byte[] name = step.group(1).getBytes(UTF_8);
    return cursor -> cursor.enterField(name);
  }
}
