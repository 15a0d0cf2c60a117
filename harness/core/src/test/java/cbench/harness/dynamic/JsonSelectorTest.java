package cbench.harness.dynamic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class JsonSelectorTest {
  private static final String ORDER =
      """
      {"note": {"id": 0}, "id": 12345678901234567890, "a b": 1.50, "none": null, "paid": true,
       "items": [{"sku": "x\\"é", "n": 1}, {"sku": "y", "n": 2}]}
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          $.id                     | 12345678901234567890
          $['a b']                 | 1.5
          $.none                   | ``
          $.paid                   | true
          $.note                   | {"id":0}
          $.items[0].sku           | x"é
          $.items[1].n             | 2
          $.items[-1].sku          | y
          $.items[?(@.n == 2)].sku | y
          $..n                     | 1
          $.items.length()         | 2
          """)
  void findsTheValue(String path, String expected) {
    assertThat(find(path, ORDER).matches(expected)).as("%s", find(path, ORDER)).isTrue();
    assertThat(find(path, ORDER).matches(expected + "1")).isFalse();
  }

  @ParameterizedTest
  @org.junit.jupiter.params.provider.ValueSource(
      strings = {
        "$.sku",
        "$.items[2]",
        "$.id[0]",
        "$.items.sku",
        "$.none.a",
        "$.items[?(@.n == 3)]"
      })
  void findsNothingElse(String path) {
    assertThat(find(path, ORDER)).isNull();
  }

  @ParameterizedTest
  @CsvSource(
      value = {"$.a|", "$.a|<html>", "$[5]|[1, 2", "$..a|null", "$|"},
      delimiter = '|')
  void findsNothingInWhatIsNotJson(String path, String body) {
    assertThat(find(path, body == null ? "" : body)).isNull();
  }

  @Property(tries = 300, seed = "1")
  void agreesWithAParserOnAnyDocument(@ForAll long seed) {
    var random = new SplittableRandom(seed);
    Object wanted = document(random, 2);
    var root = new LinkedHashMap<String, Object>();
    root.put("x\"" + document(random, 0), document(random, 4));
    root.put("a", List.of(document(random, 3), Map.of("é", wanted)));
    var writer =
        random.nextBoolean()
            ? JsonSelector.JSON.writer()
            : JsonSelector.JSON.writerWithDefaultPrettyPrinter();
    String text = writer.writeValueAsString(root);
    assertThat(find("$.a[1].é", text)).isEqualTo(JsonValue.of(wanted));
    assertThat(find("$.a[1].é", text.substring(0, random.nextInt(text.lastIndexOf("\"a\"")))))
        .isNull();
  }

  private static Object document(RandomGenerator random, int depth) {
    return switch (random.nextInt(depth == 0 ? 2 : 5)) {
      case 0 ->
          random
              .ints(random.nextInt(30), 0, 14)
              .mapToObj(i -> "{}[]\",:\\ü     ".substring(i, i + 1))
              .collect(joining());
      case 1 -> random.nextInt();
      case 2 -> Map.of("k" + document(random, 0), document(random, depth - 1));
      default ->
          Stream.generate(() -> document(random, depth - 1)).limit(random.nextInt(5)).toList();
    };
  }

  private static JsonValue find(String path, String body) {
    byte[] bytes = body.getBytes(UTF_8);
    return new JsonSelector(path).find(bytes, bytes.length);
  }
}
