package cbench.harness.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.harness.plan.Plan;
import cbench.harness.plan.Plans;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class TrialSpecTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "cpu: 1ms  |            | false | 0.5  | true",
        "cpu: 1ms  |            | false | 0.03 | false",
        "cpu: 1ms  | warmup: 0s | false | 0.5  | false",
        "cpu: 1ms  | warmup: 0s | true  | 0.03 | true",
        "leak: 1kB |            | true  | 0.5  | false"
      })
  void heavyCompilingIsWarmUpUnlessItsLengthWasGivenOrRequestsChangeTheServer(
      String step, String warmup, boolean gate, double compilingCores, boolean warmUp) {
    Plan plan =
        Plans.of(
            "contenders: reactor\nrequests: [steps: [%s]]\nload: {rate: 100, %s}"
                .formatted(step, Objects.toString(warmup, "")));
    var trial = new TrialSpec(plan.contenders().getFirst(), 1, 1, List.of(), null, gate);

    assertThat(trial.countsAsWarmUp(compilingCores)).isEqualTo(warmUp);
  }
}
