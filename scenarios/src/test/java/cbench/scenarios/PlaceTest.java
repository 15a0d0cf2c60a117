package cbench.scenarios;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.net.URLDecoder;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;

final class PlaceTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          PATH        | a/b c?é%20       | a%2Fb%20c%3F%C3%A9%2520
          QUERY       | a&b=c+d          | a%26b%3Dc%2Bd
          TARGET      | http://h:1/a b?c=%20#d | /a%20b?c=%20
          JSON_STRING | say "a\\b"       | say \\"a\\\\b\\"
          JSON        | -1.5e3           | -1.5e3
          JSON        | TRUE             | true
          JSON        | {"a": [1]}       | {"a": [1]}
          JSON        | [1], "admin": 1  | "[1], \\"admin\\": 1"
          XML         | <a b="c">&       | &lt;a b=&quot;c&quot;&gt;&amp;
          """)
  void aValueIsEscapedForItsPlace(Place place, String value, String sent) {
    assertThat(place.escape(value)).isEqualTo(sent);
  }

  @ParameterizedTest
  @CsvSource({
    "PATH, '', another path",
    "TARGET, orders, starts with /",
    "HEADER, 'a\nb', U+000A",
    "JSON, '1,5', not a number",
    "JSON, 007, not a number"
  })
  void aValueThatWouldChangeTheRequestIsRefused(Place place, String value, String complaint) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> place.escape(value))
        .withMessageContaining(complaint);
  }

  @Property(tries = 200, seed = "1")
  void aServerReadsBackWhatWasMeant(@ForAll String value) {
    assertThat(URLDecoder.decode(Place.QUERY.escape(value), UTF_8)).isEqualTo(value);
    assertThat(
            JsonMapper.shared()
                .readValue('"' + Place.JSON_STRING.escape(value) + '"', String.class))
        .isEqualTo(value);
  }
}
