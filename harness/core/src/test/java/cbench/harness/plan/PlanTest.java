package cbench.harness.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cbench.harness.BadUsage;
import cbench.harness.os.Machine;
import cbench.results.Load;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class PlanTest {

  private static Plan plan(String contenders, String steps, String load) {
    return Plans.of(
        "{contenders: %s, requests: [{name: a, steps: %s}], load: %s}"
            .formatted(contenders, steps, load));
  }

  @Test
  void aPercentageIsOfTheCpuLimitOnTheWeightedMean() {
    Plan plan =
        Plans.of(
            """
            server: {cores: 2}
            contenders: [reactor]
            requests:
              - {name: a, weight: 3, steps: [cpu: 1ms, wait: 1s]}
              - {name: b, weight: 1, steps: [parallel: [cpu: 1ms, cpu: {exponential: 4ms}]]}
            load: {rate: 80%}
            """);
    assertThat(plan.contenders().getFirst().stages().getFirst().load())
        .isEqualTo(new Load.Rate(800.0, 80.0));
  }

  @Test
  void everyContenderGetsTheSameOpenLoop() {
    Plan plan =
        plan(
            "[reactor, {model: thread-pool, threads: 1}]",
            "[cpu: 1ms, wait: 300ms]",
            "{rate: 100}");
    Stage first = plan.contenders().getFirst().stages().getFirst();
    Stage second = plan.contenders().getLast().stages().getFirst();
    assertThat(second.timing()).isEqualTo(first.timing());
    assertThat(second.pace()).isEqualTo(first.pace());
    assertThat(first.timing().settleNanos()).isGreaterThanOrEqualTo(301_000_000L);
    assertThat(first.brief()).isFalse();
  }

  @Test
  void aClosedLoopSettlesForLongerThanItsFirstWave() {
    Stage stage =
        plan("[{model: thread-pool, threads: 1}]", "[cpu: 2ms, wait: 2ms]", "{users: 100}")
            .contenders()
            .getFirst()
            .stages()
            .getFirst();
    assertThat(stage.timing().settleNanos()).isGreaterThan(400_000_000L);
    assertThat(stage.brief()).isTrue();
  }

  @Test
  void theHarnessParksWhereAServiceSharesItsCore() {
    assertThat(plan("[reactor]", "[]", "{rate: 1}").maySpin()).isTrue();
    assertThat(plan("[reactor, queue-workers]", "[]", "{rate: 1}").maySpin()).isFalse();
  }

  @Test
  void theHarnessParksOnlyUnderADeepQueueForTheCores() {
    Plan plan =
        plan(
            "[reactor, {model: thread-pool, threads: 1}]",
            "[cpu: 2ms, wait: 2ms]",
            "{rate: 150%, users: [4, 32]}");
    assertThat(plan.contenders().getFirst().stages())
        .extracting(Stage::crowded)
        .containsExactly(false, false, true);
    assertThat(plan.contenders().getLast().stages()).noneMatch(Stage::crowded);
  }

  @Test
  void aUsersCollectorReplacesTheCommonOne() {
    List<String> flags =
        plan("[{model: reactor, jvm: [-XX:+UseZGC]}]", "[]", "{rate: 1}")
            .contenders()
            .getFirst()
            .setup()
            .jvmFlags();
    assertThat(flags).filteredOn(flag -> flag.endsWith("GC")).containsExactly("-XX:+UseZGC");
    assertThat(flags).contains("-Xmx1g");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "[reactor, fork-pool, node] | [cpu: 1ms] | -XX:+UseSerialGC -Xms32m -Xmx1g -Xmn16m",
        "[reactor, tomcat] | [cpu: 1ms] | -XX:+UseG1GC -Xms256m -Xmx1g",
        "[reactor, fork-pool] | [alloc: 256kB] | -XX:+UseG1GC -Xms256m -Xmx1g",
        "[reactor] | [call: com.example.Render] | -XX:+UseG1GC -Xms256m -Xmx1g"
      })
  void allJvmsAreSizedAlikeAndGetTheStockHeapIfAnyRunsThirdPartyCode(
      String contenders, String steps, String flags) {
    assertThat(plan(contenders, steps, "{rate: 1}").contenders())
        .filteredOn(planned -> planned.setup().isJvmModel())
        .isNotEmpty()
        .allSatisfy(
            planned ->
                assertThat(planned.setup().jvmFlags())
                    .filteredOn(flag -> flag.matches("-Xm.*|.*GC"))
                    .containsExactly(flags.split(" ", 0)));
  }

  @Test
  void aClaimAboutJobsNeedsAContenderThatHasThem() {
    String scenario =
        "{contenders: %s, requests: {steps: []}, load: {rate: 100}, expect: {claim: Few, metric: jobs.backlog, at-most: 5}}";
    assertThatThrownBy(() -> Plans.of(scenario.formatted("reactor")))
        .isInstanceOf(BadUsage.class)
        .hasMessageContainingAll("'Few'", "jobs.backlog", "reactor");
    assertThat(Plans.of(scenario.formatted("{model: queue-workers, reply: on-enqueue}")).claims())
        .hasSize(1);
  }

  @Test
  void tooFewDescriptorsAreRefusedWithTheRemedy() {
    assertThatThrownBy(() -> plan("[reactor]", "[wait: 1ms]", "{users: 10000}"))
        .isInstanceOf(BadUsage.class)
        .hasMessageContaining("ulimit -n 20256");
  }

  @Test
  void tooFewPortsAreRefusedWithTheRemedy() {
    var fewPorts =
        new Machine(
            "Linux",
            "amd64",
            null,
            Plans.TWO_CORES.classes(),
            null,
            true,
            null,
            1L << 32,
            100_000,
            500);
    assertThatThrownBy(() -> DescriptorCheck.check(fewPorts, 10, 1000, 1))
        .hasMessageContaining("ip_local_port_range");
  }
}
