package cbench.harness.predict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import cbench.api.Description;
import cbench.api.Model;
import cbench.api.Options;
import cbench.api.Resource;
import cbench.harness.BadUsage;
import cbench.harness.plan.ModelRegistry;
import cbench.harness.plan.Plan;
import cbench.harness.plan.PlannedContender;
import cbench.harness.plan.Plans;
import cbench.harness.run.ResultsWriter;
import cbench.harness.schedule.Rounds;
import cbench.harness.trial.Trial;
import cbench.reports.analysis.ClaimJudge;
import cbench.reports.analysis.Verdict;
import cbench.results.Measurement;
import cbench.results.Results;
import cbench.results.Sizing;
import cbench.scenarios.Overrides;
import cbench.scenarios.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class PredictorTest {
  private static final ModelRegistry MODELS = ModelRegistry.installed();

  @TempDir private Path folder;

  private Scenario scenario(String yaml, ModelRegistry models) throws IOException {
    return models
        .scenarios()
        .load(Files.writeString(folder.resolve("s.yaml"), yaml).toString(), Overrides.NONE);
  }

  private Measurement predict(String yaml, ModelRegistry models) throws IOException {
    var predictor = new Predictor(models, Plans.TWO_CORES);
    PlannedContender planned = predictor.plan(scenario(yaml, models)).contenders().getFirst();
    Measurement m = predictor.measure(planned, planned.stages().getFirst(), 1).measurement();
    assertThat(m.problems()).isEmpty();
    return m;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      {model: thread-pool, threads: 4}         | [wait: 10ms]                                     | 400  |
      {model: thread-pool, threads: 4}         | [parallel: [wait: 10ms, wait: 10ms]]             | 400  |
      {model: reactor, io: blocking}           | [parallel: [wait: 10ms, wait: 10ms]]             | 50   |
      {model: reactor, offload: 2}             | [wait: 50ms, block: 10ms]                        | 200  |
      virtual-threads                          | [pin: 10ms]                                      | 100  |
      virtual-threads                          | [locked: [wait: 10ms]]                           | 100  |
      reactor                                  | [hold: [wait: 5ms, cpu: 1ms, wait: 14ms]]        | 100  | backend: {pool: 2}
      thread-pool                              | [cpu: 100ms]                                     | 320  | server: {cores: 32}
      reactor                                  | [hold: [wait: 20ms]]                             | 300  | 'server: {instances: 3}; backend: {pool: 2}'
      reactor                                  | [wait: 20ms]                                     | 100  | 'server: {instances: 3}; backend: {connections: 2}'
      """)
  void saturatedThroughputIsTheLimitOfWhatIsHeld(
      String contender, String steps, double rps, String more) throws IOException {
    Measurement m =
        predict(
            "contenders: [%s]\nrequests: [steps: %s]\nload: {users: 64, duration: 10s}\n%s"
                .formatted(contender, steps, more == null ? "" : more.replace("; ", "\n")),
            MODELS);
    assertThat(m.throughputRps()).isCloseTo(rps, withinPercentage(2));
    assertThat(m.limit().rps()).isCloseTo(rps, withinPercentage(1));
    assertThat(m.driver()).isEqualTo("predicted");
  }

  @Test
  void aPluginIsPredictedFromItsOwnDescription() throws IOException {
    Model plugin =
        new Model() {
          @Override
          public Description describe() {
            return new Description("three", "Three threads.");
          }

          @Override
          public List<Resource> resources(Options options) {
            return List.of(Resource.heldThroughout("threads", 3));
          }
        };
    assertThat(
            predict(
                    "contenders: three\nrequests: [steps: [wait: 30ms]]\nload: {users: 9}",
                    new ModelRegistry(List.of(plugin), List.of()))
                .throughputRps())
        .isCloseTo(100, withinPercentage(1));
  }

  /** Their claims come from theory, and hold when they are measured. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "retry-storm",
        "load-shedding",
        "pool-deadlock",
        "slow-clients",
        "fairness",
        "batch-barrier",
        "shared-nothing",
        "cpu-hog",
        "pinning",
        "back-pressure"
      })
  void theMainClaimOfAnExperimentHoldsWhenPredicted(String name) {
    var predictor = new Predictor(MODELS, Plans.TWO_CORES);
    var rounds = new Rounds(predictor.plan(MODELS.scenarios().load(name, Overrides.NONE)));
    Results blank = ResultsWriter.blank(rounds, "predicted", "", null);
    List<Verdict> verdicts =
        ClaimJudge.of(
            blank.withMeasurements(
                rounds.remaining(blank).stream()
                    .flatMap(trial -> predictor.run(trial).taken().stream())
                    .map(Trial.Measured::measurement)
                    .toList()));
    assertThat(verdicts.getFirst().status())
        .as(verdicts.getFirst().why())
        .isEqualTo(Verdict.Status.HOLDS);
    assertThat(verdicts).noneMatch(verdict -> verdict.status() == Verdict.Status.REFUTED);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      reactor                                  | steps: [sql: select 1]    | 10      | the time of the 'sql' step
      reactor                                  | steps: [hold: [sql: select 1]] | 10 | the time of the 'sql' step
      reactor                                  | steps: [call: a.B]        | 10      | the time of the 'call' step
      {name: own, command: [serve]}            | steps: []                 | 10      | own can't be predicted: a 'command'
      {name: own, url: "http://localhost:1"}   | http: /                   | 10      | the 'http' request
      {model: fork-pool, max-requests: 5}      | steps: []                 | 10      | max-requests
      {model: queue-workers, reply: on-enqueue} | steps: []                | 10      | it answers before it works
      reactor                                  | steps: []                 | 9000000 | the limit is 200,000,000
      """)
  void whatCannotBeKnownIsRefusedByName(String contender, String request, int rate, String message)
      throws IOException {
    Plan plan =
        new Predictor(MODELS, Plans.TWO_CORES)
            .plan(
                scenario(
                    "contenders: [%s]\nrequests: [%s]\nload: {rate: %d, duration: 1m}"
                        .formatted(contender, request, rate),
                    MODELS));
    assertThatThrownBy(() -> Predictability.check(plan, MODELS))
        .isInstanceOf(BadUsage.class)
        .hasMessageContaining(message);
  }

  private Sizing.Fleet size(String yaml) throws IOException {
    Plan plan = new Predictor(MODELS, Plans.TWO_CORES).plan(scenario(yaml, MODELS));
    Results blank = ResultsWriter.blank(new Rounds(plan), "predicted", "", null);
    return new Sizer(MODELS, sets -> Optional.of(String.join(" ", sets)))
        .addTo(blank, plan)
        .sizings()
        .getFirst()
        .fleet();
  }

  @Test
  void aFleetHasTheCoresOfItsWorkAndThePoolsOfLittlesLaw() throws IOException {
    Sizing.Fleet fleet =
        size(
            """
        server: {cores: 4}
        backend: {pool: 1, connections: 5}
        contenders: [{name: pool, model: thread-pool, threads: 2}]
        requests: [steps: [cpu: 8ms, wait: 8ms]]
        capacity: {p99: 100ms, wanted: 1000}
        """);
    // With headroom there are 1,250 requests a second: ten cores of work, and ten calls at once.
    assertThat(List.of(fleet.instances(), fleet.cores())).containsExactly(3, 4);
    assertThat(fleet.options().get("threads")).isBetween(7, 20);
    Sizing.Backend backend = fleet.backends().getFirst();
    assertThat(backend.calls()).isCloseTo(10, withinPercentage(1));
    assertThat(backend.pool()).isBetween(4, 12);
    assertThat(backend.needed()).isBetween(11, 25);
    assertThat(fleet.next().bottleneck()).isEqualTo("CPU");
    assertThat(fleet.next().rps()).isCloseTo(1500, withinPercentage(1));
    assertThat(fleet.afterLoss().missed()).isNotNull();
    assertThat(fleet.confirmation().command())
        .contains("only=pool", "contenders.pool.threads=", "backend.pool=", "capacity.wanted=");
  }

  @Test
  void aSmallRateGetsOnlyTheCoresThatItNeeds() throws IOException {
    Sizing.Fleet fleet =
        size(
            "server: {cores: 8}\ncontenders: node\nrequests: [steps: [cpu: 10ms]]\ncapacity: {p99: 500ms, wanted: 120}");
    assertThat(List.of(fleet.instances(), fleet.cores(), fleet.options().get("processes")))
        .containsExactly(1, 2, 2);
    assertThat(fleet.afterLoss()).isNull();
  }

  @Test
  void aFewTimeoutsDoNotPreventASizing() throws IOException {
    Sizing.Fleet fleet =
        size(
            """
        contenders: reactor
        requests:
          - {name: page, weight: 9998, steps: [cpu: 1ms]}
          - {name: stuck, weight: 2, steps: [cpu: 1ms, wait: 1s]}
        load: {timeout: 200ms}
        capacity: {p99: 100ms, wanted: 400}
        """);
    assertThat(fleet.next().rps()).isCloseTo(1000, withinPercentage(3));
  }

  @Test
  void theSearchFindsTheLeastNumberThatPasses() {
    for (int answer = 3; answer <= 41; answer++) {
      int least = answer;
      assertThat(FleetSearch.fewest(3, 40, n -> n >= least)).isEqualTo(answer);
    }
  }
}
