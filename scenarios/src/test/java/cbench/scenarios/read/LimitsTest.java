package cbench.scenarios.read;

import static cbench.scenarios.read.Samples.SHOP;
import static cbench.scenarios.read.Samples.read;
import static cbench.scenarios.read.Samples.refusal;
import static cbench.scenarios.read.Samples.shopWith;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import cbench.api.Request;
import cbench.api.Step;
import cbench.scenarios.yaml.Limits;
import java.util.Collections;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LimitsTest {
  @Test
  void fileSize() {
    refusal(SHOP + "#".repeat(1_000_000)).contains("limit of 1000000 bytes");
  }

  @Test
  void nesting() {
    refusal("a: " + "[".repeat(100_000)).contains("limit of 32 levels");
    String chain = numbered(100, i -> "a%d: &a%d [*a%d]".formatted(i, i, i - 1), "\n");
    refusal("a0: &a0 x\n" + chain).contains("limit of 32 levels");
    refusal(shopWith("alloc: 64kB", "parallel: [".repeat(9) + "cpu: 1ms" + "]".repeat(9)))
        .contains("limit of 8 groups");
  }

  @Test
  void aliasExpansion() {
    String bomb =
        numbered(
            20, i -> "a%d: &a%d [%s]".formatted(i, i, ("*a" + (i - 1) + ", ").repeat(9)), "\n");
    refusal("a0: &a0 x\n" + bomb).contains("limit of 100000 values");
  }

  @Test
  void aVeryLongNameGetsNoGuess() {
    String name = "a".repeat(400_000);
    refusal("x: &" + name + " 1\ny: *" + name + "b")
        .contains("unknown anchor")
        .doesNotContain("did you mean");
  }

  @Test
  void theLargestRequestFitsInAUrl() {
    assertThat(
            read(shopWith("alloc: 64kB, ", "cpu: 1h, ".repeat(499)))
                .variants()
                .getFirst()
                .requests()
                .getLast()
                .steps())
        .hasSize(500);
    refusal(shopWith("alloc: 64kB, ", "cpu: 1h, ".repeat(500))).contains("limit of 500 steps");
    Step longest = new Step.Leaf(Step.Kind.CPU, Long.MAX_VALUE);
    assertThat(new Request(-1, Collections.nCopies(Limits.STEPS, longest)).target())
        .hasSizeLessThan(16_000);
  }

  @Test
  void counts() {
    String fifty = numbered(50, String::valueOf, ", ");
    String kinds = numbered(99, i -> "  - {name: k" + i + ", steps: []}\n", "");
    refusal(shopWith("requests:\n", "requests:\n" + kinds)).contains("limit of 100 kinds");
    refusal(shopWith("[8, 64]", "[" + fifty + "], queue: [" + fifty + "]"))
        .contains("limit of 200 contenders");
    refusal(shopWith("20ms]", "20ms], a: [" + fifty + "], b: [" + fifty + "]"))
        .contains("limit of 200 combinations");
    refusal(shopWith("20ms]", "20ms], " + numbered(100, i -> "v" + i + ": 1", ", ")))
        .contains("limit of 100 variables");
    refusal(SHOP + "  - {}\n".repeat(200)).contains("limit of 200 expectations");
    refusal(shopWith("[64]", "[" + numbered(98, String::valueOf, ", ") + "]"))
        .contains("limit of 100 load points");
    refusal(shopWith("[8, 64]", "[" + fifty + "]", "rounds: 4", "rounds: 1000"))
        .contains("limit of 100000 measurements");
  }

  private static String numbered(int count, IntFunction<String> item, String separator) {
    return IntStream.rangeClosed(1, count).mapToObj(item).collect(joining(separator));
  }
}
