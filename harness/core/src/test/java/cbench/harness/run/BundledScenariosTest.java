package cbench.harness.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import cbench.api.Launch;
import cbench.harness.BadUsage;
import cbench.harness.Concurrent;
import cbench.harness.ThisMachine;
import cbench.harness.assess.MeasurementContext;
import cbench.harness.assess.Problems;
import cbench.harness.plan.ModelRegistry;
import cbench.harness.plan.Plan;
import cbench.harness.plan.PlannedContender;
import cbench.harness.plan.Plans;
import cbench.harness.plan.ServerSetup;
import cbench.harness.server.Deployment;
import cbench.harness.supervisor.HostRequirements;
import cbench.harness.trial.Trial;
import cbench.reports.analysis.ClaimJudge;
import cbench.reports.analysis.Verdict;
import cbench.reports.output.Report;
import cbench.results.Design;
import cbench.results.Environment;
import cbench.results.Measurement;
import cbench.results.Results;
import cbench.scenarios.Bundled;
import cbench.scenarios.Overrides;
import cbench.scenarios.Scenario;
import cbench.scenarios.yaml.ScenarioFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs a quick round of every bundled scenario on real servers, through to its report. */
@Tag("process")
@Timeout(300)
@Order(Concurrent.LONG - 1)
final class BundledScenariosTest {
  private static final ModelRegistry MODELS = ModelRegistry.installed();

  /** Ten thousand threads take seconds to start and to watch, and the contract tests that many. */
  private static final Map<String, String> FEWER_CONNECTIONS =
      Map.of("c10k", "load.idle-connections=1000", "long-lived", "load.users=1000");

  @TempDir private Path out;

  @Concurrent
  @ParameterizedTest
  @MethodSource("withJvmModelsOnly")
  void aScenarioOfJvmModelsRuns(String name) throws IOException {
    assertRuns(name);
  }

  /** The CPU step of such a server is calibrated by the wall clock, which needs a quiet machine. */
  @ParameterizedTest
  @MethodSource("withOtherRuntimes")
  void aScenarioWithOtherRuntimesRuns(String name) throws IOException {
    assertRuns(name);
  }

  static Stream<String> withJvmModelsOnly() {
    return names().filter(BundledScenariosTest::hasJvmModelsOnly);
  }

  static Stream<String> withOtherRuntimes() {
    return names().filter(name -> !hasJvmModelsOnly(name));
  }

  /** Returns the longest scenario first. */
  private static Stream<String> names() {
    return ScenarioFiles.bundled().stream()
        .map(Bundled::name)
        .sorted(Comparator.comparingDouble(name -> -onTwoCores(name).seconds()));
  }

  private static Plan onTwoCores(String name) {
    return Plan.of(quick(name), MODELS, Plans.TWO_CORES);
  }

  private static boolean hasJvmModelsOnly(String name) {
    return onTwoCores(name).contenders().stream()
        .allMatch(contender -> contender.setup().isJvmModel());
  }

  private static Scenario quick(String name) {
    List<String> sets =
        Stream.concat(Stream.of("load.warmup=0s"), Stream.ofNullable(FEWER_CONNECTIONS.get(name)))
            .toList();
    Scenario full = MODELS.scenarios().load(name, new Overrides(sets, List.of()));
    return MODELS.scenarios().quick(full, 1, Duration.ofMillis(100));
  }

  private void assertRuns(String name) throws IOException {
    Plan plan = plan(name);
    var measurements = new ArrayList<Measurement>();
    Environment environment;
    try (TrialRunner runner = TrialRunner.borrow()) {
      environment = runner.environment();
      for (PlannedContender contender : covering(plan)) {
        Trial.Result trial = runner.run(startingQuickly(contender));
        assertThat(trial.failure()).isNull();
        List<Measurement> taken = trial.taken().stream().map(Trial.Measured::measurement).toList();
        assertThat(taken).filteredOn(m -> m.attempt() == 1).hasSameSizeAs(contender.stages());
        measurements.addAll(taken);
      }
    }
    // A busy machine may disturb a measurement, but nothing excuses an impossible one.
    assertThat(measurements).flatExtracting(Measurement::problems).noneMatch(Problems::impossible);

    Design design = PlanDescription.of(plan, MeasurementContext.OWN_DRIVER, "");
    var results =
        new Results(
            Results.FORMAT,
            true,
            plan.scenario().source(),
            design,
            environment,
            measurements,
            List.of(),
            null);
    assertThat(ClaimJudge.of(results))
        .isNotEmpty()
        .allMatch(verdict -> verdict.status() == Verdict.Status.UNDECIDED);
    assertThat(new Report(results).write(out)).as("charts that could not be drawn").isEmpty();
    assertThat(out.resolve("report.html")).content(UTF_8).contains(name);
  }

  /** Returns enough of the combinations for each contender and each variant to run once. */
  private static List<PlannedContender> covering(Plan plan) {
    List<List<PlannedContender>> variants =
        List.copyOf(
            plan.contenders().stream()
                .collect(groupingBy(PlannedContender::variables, LinkedHashMap::new, toList()))
                .values());
    return IntStream.range(0, Math.max(variants.size(), variants.getFirst().size()))
        .mapToObj(
            i -> {
              List<PlannedContender> variant = variants.get(i % variants.size());
              return variant.get(i % variant.size());
            })
        .toList();
  }

  private static Plan plan(String name) {
    try {
      Plan plan = Plan.of(quick(name), MODELS, ThisMachine.MACHINE);
      Deployment.checkInstalled(plan, HostRequirements::lack);
      return plan;
    } catch (BadUsage lack) {
      ThisMachine.assume(false, name + ": " + lack.getMessage());
      throw lack;
    }
  }

  /** Leaves out the verifier, and for a framework the optimising compiler, which slow the start. */
  private static PlannedContender startingQuickly(PlannedContender contender) {
    ServerSetup setup = contender.setup();
    if (!setup.isJvmModel()) {
      return contender;
    }
    var flags = new ArrayList<>(setup.jvmFlags());
    flags.addAll(List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote"));
    if (!setup.launch().module().equals(Launch.DEFAULT.module())) {
      flags.add("-XX:TieredStopAtLevel=1");
    }
    return contender.withSetup(setup.withJvmFlags(flags));
  }
}
