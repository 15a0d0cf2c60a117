package cbench.harness.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cbench.harness.BadUsage;
import cbench.harness.assess.MeasurementContext;
import cbench.harness.assess.Problems;
import cbench.harness.os.CpuPlacement;
import cbench.harness.os.Machine;
import cbench.harness.plan.ModelRegistry;
import cbench.harness.plan.Plan;
import cbench.harness.plan.PlannedContender;
import cbench.harness.remote.Hosts;
import cbench.harness.schedule.TrialSpec;
import cbench.harness.server.Deployment;
import cbench.harness.server.Testbed;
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
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs every bundled scenario in miniature, through to its report. */
final class ExperimentsTest {
  private static final Machine MACHINE = Machine.detect();
  private static final Map<CpuPlacement, Rigging> RIGGINGS = new HashMap<>();

  @TempDir private static Path logs;

  private record Rigging(HarnessProcesses processes, Environment environment, Testbed testbed) {
    static Rigging on(CpuPlacement placement) {
      try {
        var processes = new HarnessProcesses(Hosts.here(), placement, false, logs);
        Environment environment = processes.environment(processes.calibrate());
        return new Rigging(processes, environment, processes.testbed(environment.roundsPerMs()));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  static Stream<String> bundled() {
    return ScenarioFiles.bundled().stream().map(Bundled::name);
  }

  @AfterAll
  static void close() {
    RIGGINGS.values().forEach(rigging -> rigging.processes.close());
  }

  @ParameterizedTest
  @MethodSource("bundled")
  @Timeout(300)
  void runsInMiniature(String name, @TempDir Path out) {
    Plan plan = miniature(name);
    Rigging rigging = RIGGINGS.computeIfAbsent(plan.placement(), Rigging::on);
    var measurements = new ArrayList<Measurement>();
    for (PlannedContender entry : plan.contenders()) {
      var attempts =
          entry.stages().stream().map(stage -> new TrialSpec.Attempt(stage, 1, 0)).toList();
      Trial.Result outcome =
          Trial.run(rigging.testbed, new TrialSpec(entry, 1, 1, attempts), _ -> {});
      assertThat(outcome.failure()).isNull();
      assertThat(outcome.taken())
          .filteredOn(taken -> taken.measurement().attempt() == 1)
          .hasSameSizeAs(attempts);
      outcome.taken().forEach(taken -> measurements.add(taken.measurement()));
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
            rigging.environment,
            measurements,
            List.of());
    assertThat(ClaimJudge.of(results))
        .isNotEmpty()
        .allMatch(verdict -> verdict.status() == Verdict.Status.UNDECIDED);
    assertThat(Report.write(out, results)).as("charts that could not be drawn").isEmpty();
    assertThat(out.resolve("report.html")).content(UTF_8).contains(name);
  }

  private static Plan miniature(String name) {
    ModelRegistry models = ModelRegistry.installed();
    Scenario scenario =
        models
            .scenarios()
            .quick(
                models.scenarios().load(name, new Overrides(List.of("load.warmup=0s"), List.of())),
                1,
                Duration.ofMillis(200));
    try {
      Plan plan = Plan.of(scenario, models, MACHINE);
      Deployment.checkInstalled(plan, HostRequirements::lack);
      return plan;
    } catch (BadUsage lack) {
      System.err.println("Cannot run " + name + ": " + lack.getMessage());
      assumeTrue(System.getenv("CBENCH_NO_SKIPS") != null, lack.getMessage());
      throw lack;
    }
  }
}
