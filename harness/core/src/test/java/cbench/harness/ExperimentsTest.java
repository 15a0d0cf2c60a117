package cbench.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cbench.harness.host.Machine;
import cbench.harness.plan.Models;
import cbench.harness.plan.Plan;
import cbench.harness.run.Folder;
import cbench.harness.run.Run;
import cbench.reports.Report;
import cbench.reports.Verdict;
import cbench.reports.Verdicts;
import cbench.reports.data.Measurement;
import cbench.reports.data.Results;
import cbench.scenarios.Bundled;
import cbench.scenarios.Overrides;
import cbench.scenarios.Scenario;
import cbench.scenarios.Scenarios;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs every bundled scenario in miniature, through to its report. */
final class ExperimentsTest {

  static Stream<String> bundled() {
    return Scenarios.bundled().stream().map(Bundled::name);
  }

  @ParameterizedTest
  @MethodSource("bundled")
  @Timeout(300)
  void runsInMiniature(String name, @TempDir Path out) throws IOException {
    Models models = Models.installed();
    Machine machine = Machine.detect();
    Scenario scenario =
        models
            .scenarios()
            .load(name, new Overrides(List.of("load.warmup=0s"), List.of()))
            .miniature(1, Duration.ofMillis(200));
    Plan plan;
    try {
      plan = Plan.of(scenario, models, machine);
      Run.checkInstalled(plan);
    } catch (BadUsage lack) {
      System.err.println("Skipping " + name + ": " + lack.getMessage());
      assumeTrue(System.getenv("CBENCH_NO_SKIPS") != null, lack.getMessage());
      throw lack;
    }

    Results results = new Run(plan, machine, new Folder(out)).start("test");
    Report.write(out, results);

    assertThat(results.failures()).isEmpty();
    assertThat(
            results.measurements().stream()
                .map(m -> List.of(m.contender(), m.variables(), m.load()))
                .distinct())
        .hasSize(plan.entries().stream().mapToInt(entry -> entry.stages().size()).sum());
    // A busy machine may disturb a measurement, but nothing excuses an impossible one.
    assertThat(results.measurements())
        .flatExtracting(Measurement::problems)
        .noneMatch(problem -> problem.startsWith("it"));
    assertThat(Verdicts.of(results))
        .isNotEmpty()
        .allMatch(verdict -> verdict.outcome() == Verdict.Outcome.UNDECIDED);
    assertThat(out.resolve("report.html")).content(UTF_8).contains("<svg");
  }
}
