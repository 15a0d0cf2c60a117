package cbench.harness.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cbench.results.Gate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class StackCostsTest {
  private static final List<String> PRICING = List.of("org.apache.Worker.run", "shop.Prices.total");
  private static final List<String> HASHING =
      List.of(
          "org.apache.Worker.run",
          "shop.Prices.total",
          "shop.Audit.sign",
          "java.util.Arrays.hashCode");
  private static final List<String> PARSING =
      List.of("org.apache.Worker.run", "org.apache.Parser.parse");

  /** Each sample stands for a tenth of a microsecond. */
  private static StackCosts costs(int pricing, int hashing, int parsing) {
    var samples = new ArrayList<StackSampler.Sample>();
    Map.of(PRICING, pricing, HASHING, hashing, PARSING, parsing)
        .forEach(
            (stack, count) ->
                samples.addAll(Collections.nCopies(count, new StackSampler.Sample(stack, 1))));
    return StackCosts.of(samples, samples.size() / 10.0);
  }

  @Test
  void aLibrarysCostGoesToTheUsersMethodThatCalledIt() {
    List<Gate.MethodCost> grown = costs(1000, 300, 600).grownSince(costs(1000, 0, 400));

    assertThat(grown)
        .extracting(Gate.MethodCost::method)
        .containsExactly("shop.Audit.sign", "org.apache.Parser.parse");
    assertThat(grown.getFirst().baseline()).isZero();
    assertThat(grown.getFirst().candidate()).isCloseTo(30, within(1e-6));
  }

  @Test
  void growthWithinTheNoiseOfSamplingNamesNothing() {
    assertThat(costs(1080, 4, 380).grownSince(costs(1000, 0, 400))).isEmpty();
  }
}
