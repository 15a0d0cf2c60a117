package cbench.harness.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cbench.harness.BadUsage;
import cbench.harness.os.Machine;
import cbench.harness.os.Machines;
import cbench.scenarios.Overrides;
import cbench.scenarios.yaml.ScenarioFiles;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Plans for machines of other sizes, and for those without pinning. */
final class OtherMachinesTest {
  private static final ModelRegistry MODELS = ModelRegistry.installed();
  private static final Machine UNPINNED = Machines.of(Machines.cores(8, 1), false, null);

  private static Plan bundled(String name, Machine machine) {
    return Plan.of(MODELS.scenarios().load(name, Overrides.NONE), MODELS, machine);
  }

  private static Machine machine(int cores, int threads, long gigabytes) {
    return Machines.of(List.of(Machines.cores(cores, threads)), null, true, null, gigabytes << 30);
  }

  /** The baseline's claims follow from each contender reaching its limit. */
  private static void assertBaselineLimits(Plan plan, int cores) {
    assertThat(plan.claims()).hasSize(8);
    for (PlannedContender planned : plan.contenders()) {
      double perCore = planned.contender().name().equals("blocking-per-core") ? 250 : 500;
      assertThat(new Forecast(planned.requests()).limitRps(planned.resources()))
          .as(planned.label())
          .isEqualTo(perCore * cores);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "1, 1, 1, 1",
    "2, 2, 16, 1",
    "3, 1, 8, 1",
    "8, 2, 32, 4",
    "64, 2, 2, 4",
    "64, 2, 256, 16",
    "256, 1, 1024, 16"
  })
  void theBaselineHoldsByTheoryAtAnySize(int cores, int threads, int gigabytes, int serverCores) {
    assertBaselineLimits(bundled("baseline", machine(cores, threads, gigabytes)), serverCores);
  }

  @Test
  void everyOtherBundledScenarioIsTheSameOnAnySize() {
    for (var scenario : ScenarioFiles.bundled()) {
      if (!scenario.name().equals("baseline")) {
        assertThat(MODELS.scenarios().load(scenario.name(), Overrides.NONE).variants())
            .as(scenario.name())
            .allMatch(variant -> variant.serverCores() != null);
      }
    }
  }

  @Test
  void workersThatWouldNotFitInMemoryAreRefused() {
    for (String model : List.of("fork-pool", "queue-workers")) {
      String scenario =
          "{server: {cores: 64}, contenders: %s, requests: {steps: []}, load: {rate: 1}}"
              .formatted(model);
      assertThatThrownBy(() -> Plans.of(scenario, MODELS, machine(128, 1, 8)))
          .isInstanceOf(BadUsage.class)
          .hasMessageContainingAll(model, "257 JVMs", "10480 MB", "8589 MB");
    }
  }

  @Test
  void withoutPinningOneThreadPerCoreHasAsManyCpusAsAPool() {
    assertBaselineLimits(bundled("baseline", UNPINNED), 8);
  }

  @Test
  void withoutPinningClaimsAboutOneCoreAreNotJudgedOnEight() {
    Plan plan = bundled("overhead", UNPINNED);
    assertThat(plan.contenders()).allMatch(planned -> planned.setup().options().cores() == 8);
    assertThat(plan.claims()).isEmpty();
    assertThat(plan.placement().notes().getLast()).contains("every server had 8", "not judged");
  }

  @Test
  void withoutPinningCoresCannotBeVaried() {
    String scenario =
        "{vary: {n: [1, 2]}, server: {cores: '${n}'}, contenders: reactor, requests: {steps: []}, load: {rate: 1}}";
    assertThatThrownBy(() -> Plans.of(scenario, MODELS, UNPINNED))
        .isInstanceOf(BadUsage.class)
        .hasMessageContaining("server.cores can't be varied");
  }
}
