package cbench.harness.work;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.api.Step;
import cbench.scenarios.Distribution;
import cbench.scenarios.RequestKind;
import cbench.scenarios.StepSpec;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class NamedBackendsTest {
  private static final List<StepSpec> STEPS =
      List.of(
          leaf(Step.Kind.CPU, 1000, 0),
          leaf(Step.Kind.WAIT, 2000, 0),
          leaf(Step.Kind.BLOCK, 5000, 1),
          new StepSpec(
              Step.Kind.PARALLEL,
              Distribution.ZERO,
              List.of(leaf(Step.Kind.SQL, 0, 1), leaf(Step.Kind.CALL, 0, 0))));

  @Test
  void eachBackendIsHeldOnlyByItsOwnSteps() {
    List<Step> steps = RequestMix.of(STEPS, 1e6).draw(0, new SplittableRandom(1));
    assertThat(List.of(Demand.backend(0), Demand.backend(1), Demand.backend(2), Demand.BACKEND))
        .extracting(demand -> demand.nanos(steps, 1))
        .containsExactly(2000.0, 5000.0, 0.0, 7000.0);
  }

  @Test
  void aRequestThatTimesTheCpuStepNeedsNothingButTheDefaultBackend() {
    assertThat(ScaledRequests.computing(new RequestKind("a", 1, STEPS), 7000).steps())
        .containsExactly(
            leaf(Step.Kind.CPU, 7000, 0),
            leaf(Step.Kind.WAIT, 2000, 0),
            leaf(Step.Kind.BLOCK, 5000, 0));
  }

  private static StepSpec leaf(Step.Kind kind, double nanos, int index) {
    return new StepSpec(kind, Distribution.fixed(nanos), List.of(), index);
  }
}
