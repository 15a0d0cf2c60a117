package cbench.harness.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.harness.plan.Plan;
import cbench.harness.plan.Plans;
import cbench.harness.plan.Stage;
import cbench.reports.analysis.ClaimJudge;
import cbench.results.ContenderInfo;
import cbench.results.Design;
import cbench.results.Environment;
import cbench.results.Failure;
import cbench.results.Gate;
import cbench.results.Measurement;
import cbench.results.Measurement.Counts;
import cbench.results.Results;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ScheduleTest {
  private static final String SCENARIO =
      """
      contenders: [reactor, thread-pool, virtual-threads, fork-pool]
      requests: [{name: a, steps: [cpu: 1ms]}]
      load: {rate: [100, 200]}
      expect:
        - {claim: Small, contender: reactor, at: {rate: 200}, metric: memory_mb, at-most: 50}
      """;

  private Plan plan = Plans.of(SCENARIO);
  private ToDoubleFunction<TrialSpec> throughputRps = _ -> 1;
  private final List<Measurement> measurements = new ArrayList<>();
  private final List<Failure> failures = new ArrayList<>();

  private List<TrialSpec> remaining() {
    return new Rounds(plan).remaining(results(null));
  }

  private Results results(Gate gate) {
    List<ContenderInfo> contenders =
        plan.contenders().stream()
            .map(planned -> planned.contender().name())
            .map(
                name ->
                    new ContenderInfo(name, name, Map.of(), name, "", List.of(), Map.of(), null))
            .toList();
    var design =
        new Design(
            "test",
            "",
            1,
            3,
            Map.of(),
            "poisson",
            "cbench",
            "",
            contenders,
            plan.claims(),
            null,
            gate);
    var environment =
        new Environment(
            "",
            "",
            "",
            "",
            "",
            null,
            2,
            List.of(1),
            List.of(0),
            null,
            "",
            "",
            1,
            0,
            List.of(),
            null);
    return new Results(1, false, Map.of(), design, environment, measurements, failures, null);
  }

  private List<TrialSpec> pair(double spentS) {
    var match = new Gate.Match("reactor", "fork-pool");
    var gate =
        new Gate(List.of(match), 5, List.of("memory_mb"), 100, spentS, List.of(), null, null);
    return new Pairs(plan, gate).remaining(results(gate));
  }

  @Test
  void aGateAddsBalancedPairsUntilItsBudgetWouldRunOut() {
    var firsts = new ArrayList<String>();
    for (int round = 1; round <= 10; round++) {
      List<TrialSpec> pair = pair(10.0 * (round - 1));
      assertThat(pair).hasSize(2).extracting(TrialSpec::seed).containsOnly(pair.getFirst().seed());
      firsts.add(pair.getFirst().planned().label());
      pair.forEach(
          trial ->
              trial
                  .attempts()
                  .forEach(
                      attempt ->
                          take(trial, attempt, true, trial.equals(pair.getFirst()) ? 20 : 10)));
    }
    assertThat(pair(95)).isEmpty();
    for (int i = 0; i < firsts.size(); i += 2) {
      assertThat(firsts.subList(i, i + 2)).containsExactlyInAnyOrder("reactor", "fork-pool");
    }
    assertThat(IntStream.of(0, 2, 4, 6, 8).mapToObj(firsts::get).distinct()).hasSize(2);
  }

  @Test
  void variantsThatAClaimComparesShareATrialGroup() {
    Plan varied =
        Plans.of(
            """
            rounds: 2
            vary: {db: [1ms, 2ms, 3ms]}
            contenders: reactor
            requests: {steps: [wait: "${db}"]}
            load: {users: 1}
            expect: [{claim: Slower, at: {db: 1ms}, contender: reactor, metric: throughput_rps, over: {at: {db: 3ms}}, at-least: 2}]
            """);
    assertThat(TrialGroup.of(varied, new Rounds(varied).remaining(results(null))))
        .extracting(group -> group.round() + ":" + group.variants().size())
        .containsExactlyInAnyOrder("1:1", "1:2", "2:1", "2:2");
  }

  private void take(TrialSpec trial, TrialSpec.Attempt attempt, boolean valid, double memoryMb) {
    take(trial, attempt, valid, memoryMb, valid ? 0 : 30);
  }

  private void take(
      TrialSpec trial,
      TrialSpec.Attempt attempt,
      boolean valid,
      double memoryMb,
      double foreignPct) {
    measurements.add(
        new Measurement(
            trial.planned().contender().name(),
            trial.round(),
            attempt.number(),
            Map.of(),
            Map.of(),
            "cbench",
            attempt.stage().load(),
            1,
            5,
            valid,
            List.of(),
            List.of(),
            new Counts(1, 1, 0, 0, 0),
            throughputRps.applyAsDouble(trial),
            null,
            null,
            null,
            null,
            null,
            Map.of(),
            null,
            new Measurement.Cpu(1.0, 1.0, foreignPct, 1.0, 1.0),
            null,
            Map.of("memory_mb", memoryMb),
            null,
            new Measurement.Harness(
                null, null, null, null, null, null, null, 1, null, null, null, null),
            List.of(),
            null,
            null));
  }

  /** Runs to the end, and returns the trials in order. */
  private List<TrialSpec> runAll(ToDoubleFunction<TrialSpec> memoryMb) {
    var trials = new ArrayList<TrialSpec>();
    while (!remaining().isEmpty()) {
      TrialSpec trial = remaining().getFirst();
      trial
          .attempts()
          .forEach(attempt -> take(trial, attempt, true, memoryMb.applyAsDouble(trial)));
      trials.add(trial);
    }
    return trials;
  }

  @Test
  void eachRoundHasEveryContenderOnceInItsOwnOrderWithOneSeed() {
    List<TrialSpec> planned = remaining();
    assertThat(runAll(_ -> 10)).isEqualTo(planned);
    Map<Integer, List<TrialSpec>> byRound =
        planned.stream().collect(Collectors.groupingBy(TrialSpec::round));
    assertThat(byRound).containsOnlyKeys(1, 2, 3);
    for (List<TrialSpec> round : byRound.values()) {
      assertThat(round)
          .extracting(TrialSpec::planned)
          .containsExactlyInAnyOrderElementsOf(plan.contenders());
      assertThat(round).extracting(TrialSpec::seed).containsOnly(round.getFirst().seed());
    }
    assertThat(planned.stream().map(TrialSpec::seed).distinct()).hasSize(3);
    assertThat(
            byRound.values().stream()
                .map(round -> round.stream().map(TrialSpec::planned).toList())
                .distinct())
        .hasSizeGreaterThan(1);
  }

  @Test
  void anInvalidMeasurementAloneIsRepeatedUpToTheLastAttempt() {
    TrialSpec first = remaining().getFirst();
    Stage disturbed = first.attempts().getLast().stage();
    take(first, first.attempts().getFirst(), true, 10);
    take(first, first.attempts().getLast(), false, 10);

    take(first, first.retake(first.attempts().getLast()).orElseThrow(), false, 10);

    TrialSpec second = remaining().get(3);
    assertThat(second.planned()).isEqualTo(first.planned());
    assertThat(second.attempts()).containsExactly(new TrialSpec.Attempt(disturbed, 3, 0));
    assertThat(second.retake(second.attempts().getFirst())).isEmpty();
    take(second, second.attempts().getFirst(), false, 10);

    // Only now would the same 30% of foreign load be taken for steady.
    TrialSpec third = remaining().getLast();
    assertThat(third.attempts()).containsExactly(new TrialSpec.Attempt(disturbed, 4, 30));
    assertThat(Rounds.gaveUp(results(null))).isFalse();
    take(third, third.attempts().getFirst(), false, 10);
    assertThat(Rounds.gaveUp(results(null))).isTrue();
    assertThat(remaining()).hasSize(11);
  }

  @ParameterizedTest
  @CsvSource({
    "8, false, 0",
    "8 5, false, 5",
    "8 5, true, 0",
    "8 5 9, true, 5",
    "30 20, false, 0",
    "30 20 25, false, 20",
    "30 20 25, true, 0"
  })
  void foreignLoadIsSteadyOnlyIfItKeepsComing(String met, boolean otherRoundSpared, double steady) {
    TrialSpec first = remaining().getFirst();
    Stage stage = first.attempts().getFirst().stage();
    int number = 1;
    for (String pct : met.split(" ", 0)) {
      take(first, new TrialSpec.Attempt(stage, number++, 0), false, 10, Double.parseDouble(pct));
    }
    if (otherRoundSpared) {
      take(
          new TrialSpec(first.planned(), 2, 0, List.of()),
          new TrialSpec.Attempt(stage, 1, 0),
          true,
          10);
    }
    assertThat(remaining())
        .filteredOn(trial -> trial.round() == 1 && trial.planned().equals(first.planned()))
        .flatExtracting(TrialSpec::attempts)
        .contains(new TrialSpec.Attempt(stage, number, steady));
  }

  @Test
  void aServerThatHasLeakedIsNotMeasuredAgain() {
    Plan leaky = Plans.of("{contenders: reactor, requests: {steps: [leak: 1kB]}, load: {rate: 1}}");
    TrialSpec trial = new Rounds(leaky).remaining(results(null)).getFirst();
    assertThat(trial.retake(trial.attempts().getFirst())).isEmpty();
  }

  @Test
  void aCrashCostsOnlyThatContendersTrials() {
    failures.add(new Failure("fork-pool", Map.of(), 1, "crashed", 1, List.of(), false));
    assertThat(remaining()).hasSize(11);
    failures.add(new Failure("fork-pool", Map.of(), 2, "crashed", 1, List.of(), false));
    assertThat(remaining())
        .hasSize(9)
        .noneMatch(trial -> trial.planned().contender().name().equals("fork-pool"));
  }

  @Test
  void aTieBreakAddsOneRoundOfTheLeaderAndThoseTooCloseToIt() {
    plan =
        Plans.of(
            """
            tie-break: true
            contenders: [reactor, thread-pool, virtual-threads, fork-pool]
            requests: [{name: a, steps: [cpu: 1ms]}]
            load: {users: 8}
            """);
    throughputRps =
        trial ->
            switch (trial.planned().label()) {
              case "reactor" -> 1000;
              case "virtual-threads" -> 999;
              case "thread-pool" -> trial.round() % 2 == 0 ? 960 : 995;
              default -> 500;
            };
    assertThat(runAll(_ -> 10))
        .filteredOn(trial -> trial.round() > 3)
        .extracting(trial -> trial.round() + " " + trial.planned().label())
        .containsExactlyInAnyOrder("4 reactor", "4 thread-pool");
  }

  @Test
  void anUndecidedClaimAddsAtMostFiveRoundsOfWhatItNeeds() {
    List<TrialSpec> added =
        runAll(trial -> trial.round() % 2 == 0 ? 40 : 60).stream()
            .filter(trial -> trial.round() > 3)
            .toList();
    assertThat(added).hasSize(ClaimJudge.MOST_ADDED_ROUNDS);
    assertThat(added)
        .allSatisfy(
            trial -> {
              assertThat(trial.planned().contender().name()).isEqualTo("reactor");
              assertThat(trial.attempts())
                  .extracting(attempt -> attempt.stage().load().fields().rate())
                  .containsExactly(200.0);
            });
  }
}
