package cbench.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class RequestTest {

  @Property(seed = "1", tries = 300)
  void readsWhatItWrites(@ForAll("requests") Request request) {
    assertThat(Request.parse(request.target())).isEqualTo(request);
  }

  @Property(seed = "2", tries = 2000)
  void anyTextIsReadFaithfullyOrRefused(
      @ForAll @Chars({'c', 'P', '(', ')', ',', '1', '9', '&', '%'}) @StringLength(max = 6)
          String steps) {
    try {
      Request request = Request.parse("/work?seed=1&steps=" + steps);
      assertThat(steps.contains("%") || request.target().equals("/work?seed=1&steps=" + steps))
          .isTrue();
    } catch (IllegalArgumentException e) {
      assertThat(e).isExactlyInstanceOf(IllegalArgumentException.class);
    }
  }

  @Test
  void takesParametersInEitherOrderAndPercentEncoded() {
    assertThat(Request.parse("/work?steps=P%28w1%2Cc2%29&seed=7").target())
        .isEqualTo("/work?seed=7&steps=P(w1,c2)");
  }

  @Test
  void namesEveryBackendButTheDefault() {
    Request request = Request.parse("seed=1&steps=w5@2,b6%401,w7@0");
    assertThat(request.steps().getFirst()).isEqualTo(new Step.Leaf(Step.Kind.WAIT, 5, 2));
    assertThat(request.target()).endsWith("=w5@2,b6@1,w7");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "steps=c1 | give a seed",
        "seed=4294967296 | up to 4294967295",
        "seed=-1 | a whole number",
        "seed=1&seed=2 | once each",
        "seed=1&steps=c1, | a step's letter at character 17",
        "seed=1&steps=P(c1 | ')'",
        "seed=1&steps=c1) | the end",
        "seed=1&steps=c1@1 | the end",
        "seed=1&steps=w1@ | up to 9999",
        "seed=1&steps=c99999999999999999999999 | up to 10000000000000",
        "seed=1&steps=k1073741825 | up to 1073741824"
      })
  void saysWhatIsWrong(String query, String cause) {
    assertThatThrownBy(() -> Request.parse(query)).hasMessageContaining(cause);
  }

  @Test
  void refusesDeepNesting() {
    assertThat(Request.parse("seed=1&steps=" + "S(".repeat(32) + ")".repeat(32)).steps())
        .hasSize(1);
    assertThatThrownBy(() -> Request.parse("seed=1&steps=" + "S(".repeat(8000)))
        .hasMessageContaining("32 deep");
  }

  @Provide
  Arbitrary<Request> requests() {
    return Combinators.combine(
            Arbitraries.integers().filter(seed -> seed != 0),
            steps(3).filter(steps -> Request.responseBytes(steps) <= Request.MAX_RESPONSE_BYTES))
        .as(Request::new);
  }

  private static Arbitrary<List<Step>> steps(int depth) {
    Arbitrary<Step.Kind> kinds = Arbitraries.of(Step.Kind.class);
    Arbitrary<Step> step =
        Combinators.combine(
                kinds.filter(kind -> !kind.isGroup()), Arbitraries.longs().between(0, 1L << 30))
            .as(Step.Leaf::new);
    if (depth > 0) {
      step =
          Arbitraries.oneOf(
              step,
              Combinators.combine(kinds.filter(Step.Kind::isGroup), steps(depth - 1))
                  .as(Step.Group::new));
    }
    return step.list().ofMaxSize(3);
  }
}
