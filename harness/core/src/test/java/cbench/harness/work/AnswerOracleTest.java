package cbench.harness.work;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import cbench.api.Answers;
import cbench.api.Request;
import cbench.api.Step;
import cbench.api.Xorshift;
import cbench.scenarios.Distribution;
import cbench.scenarios.StepSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class AnswerOracleTest {
  @Test
  void givesTheProtocolsPublishedAnswers() {
    assertThat(answer("seed=1&steps=c1")).isEqualTo(270_369);
    assertThat(answer("seed=12345&steps=c563000")).isEqualTo(2_898_168_911L);
    assertThat(answer("seed=4294967295&steps=")).isEqualTo(4_294_967_295L);
  }

  @Property(seed = "1", tries = 300)
  void aJumpLandsWhereRunningDoes(
      @ForAll int state, @ForAll @LongRange(max = 300_000) long rounds) {
    assertThat(XorshiftJump.ahead(state, rounds)).isEqualTo(Xorshift.run(state, rounds));
  }

  @Property(seed = "2", tries = 100)
  void jumpsTooLongToRunKeepThePeriod(
      @ForAll int state, @ForAll @LongRange(max = 1L << 30) long laps) {
    assertThat(XorshiftJump.ahead(state, laps * 0xFFFF_FFFFL + 5))
        .isEqualTo(Xorshift.run(state, 5));
  }

  @Property(seed = "3", tries = 300)
  void anyTreeGivesWhatRunningItGives(@ForAll long seed) {
    var random = new SplittableRandom(seed);
    var requests = new RequestSequence(RequestMix.of(tree(random, 3), 1e6), seed);
    for (int i = 0; i < 3; i++) {
      DrawnRequest drawn = requests.next();
      int state = requests.nextSeed();
      // From the text that a server would get.
      String encoded = new String(drawn.encoded(), US_ASCII);
      List<Step> steps = Request.parse("seed=1&steps=" + encoded).steps();
      assertThat(drawn.answer(state)).isEqualTo(run(state, steps));
      assertThat(drawn.backendCalls()).isEqualTo(encoded.replaceAll("[^wb]", "").length());
    }
  }

  @Test
  void demandsAddUpWhatEachResourceIsHeldFor() {
    List<Step> steps = Request.parse("seed=1&steps=c10,P(w2,S(b3,c20)),L(c30,p4),f512").steps();
    assertThat(Demand.CPU.nanos(steps, 2)).isEqualTo(120);
    assertThat(Demand.BACKEND.nanos(steps, 2)).isEqualTo(5000);
    assertThat(Demand.LOCK.nanos(steps, 2)).isEqualTo(4060);
    assertThat(Demand.SERVICE.nanos(steps, 2)).isEqualTo(20 + 3040 + 4060);
  }

  private static long answer(String query) {
    Request request = Request.parse(query);
    return Integer.toUnsignedLong(AnswerOracle.answer(request.seed(), request.steps()));
  }

  private static List<StepSpec> tree(RandomGenerator random, int depth) {
    List<Step.Kind> kinds =
        List.of(
            Step.Kind.CPU,
            Step.Kind.WAIT,
            Step.Kind.BLOCK,
            Step.Kind.ALLOC,
            Step.Kind.PARALLEL,
            Step.Kind.SEQUENCE);
    var steps = new ArrayList<StepSpec>();
    for (int left = random.nextInt(1, 4); left > 0; left--) {
      Step.Kind kind = kinds.get(random.nextInt(depth == 0 ? 4 : 6));
      var shape =
          random.nextInt(4) == 0 ? Distribution.Shape.EXPONENTIAL : Distribution.Shape.FIXED;
      steps.add(
          kind.isGroup()
              ? new StepSpec(kind, Distribution.ZERO, tree(random, depth - 1))
              : new StepSpec(kind, new Distribution(shape, random.nextInt(1, 5000), 0), List.of()));
    }
    return steps;
  }

  private static int run(int seed, List<Step> steps) {
    int state = seed;
    for (Step step : steps) {
      int before = state;
      state =
          switch (step) {
            case Step.Leaf leaf ->
                Xorshift.run(before, leaf.kind() == Step.Kind.CPU ? leaf.amount() : 1);
            case Step.Group group when group.kind() == Step.Kind.PARALLEL ->
                Answers.join(
                    IntStream.range(0, group.steps().size())
                        .map(i -> run(Answers.branchSeed(before, i), List.of(group.steps().get(i))))
                        .toArray());
            case Step.Group group -> run(before, group.steps());
          };
    }
    return state;
  }
}
