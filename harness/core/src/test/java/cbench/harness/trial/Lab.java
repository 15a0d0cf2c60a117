package cbench.harness.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cbench.harness.assess.Problems;
import cbench.harness.os.CpuPlacement;
import cbench.harness.os.Machine;
import cbench.harness.plan.ModelRegistry;
import cbench.harness.plan.PlannedContender;
import cbench.harness.plan.Plans;
import cbench.harness.remote.Hosts;
import cbench.harness.run.HarnessProcesses;
import cbench.harness.schedule.TrialSpec;
import cbench.harness.server.Testbed;
import cbench.results.Measurement;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;

/** Real harness processes on this machine, for running trials of scenario text. */
final class Lab implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(90);

  private static final String TOO_NOISY = "this machine is too noisy to judge on";

  private final Machine machine = Machine.detect();
  private final HarnessProcesses processes;
  private final Testbed testbed;

  Lab(Path logs) throws IOException {
    CpuPlacement placement = CpuPlacement.of(machine, 1);
    processes = new HarnessProcesses(Hosts.here(), placement, !placement.shared(), logs);
    if (!placement.shared()) {
      processes.keepAwake();
    }
    testbed = processes.testbed(processes.calibrate().roundsPerMs());
  }

  /** One trial of the scenario's first contender, on one core. */
  Trial.Result trial(String yaml, ModelRegistry models) {
    PlannedContender entry =
        Plans.of("server: {cores: 1}\n" + yaml, models, machine).contenders().getFirst();
    var attempts =
        entry.stages().stream().map(stage -> new TrialSpec.Attempt(stage, 1, 0)).toList();
    return Trial.run(testbed, new TrialSpec(entry, 1, 1, attempts), _ -> {});
  }

  /**
   * The only measurement, taken again as a run would if the machine disturbed it. If that goes on,
   * the test is abandoned aloud, or fails where no test may be skipped.
   */
  Measurement measure(String yaml) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (true) {
      Trial.Result outcome = trial(yaml, ModelRegistry.installed());
      assertThat(outcome.failure()).isNull();
      assertThat(outcome.taken())
          .flatExtracting(taken -> taken.measurement().problems())
          .noneMatch(Problems::impossible);
      Measurement measurement = outcome.taken().getLast().measurement();
      if (measurement.valid()
          && Objects.requireNonNullElse(measurement.cpu().foreignPct(), 0.0) < 4) {
        return measurement;
      }
      System.err.println(
          "The machine disturbed a measurement: "
              + measurement.problems()
              + measurement.cautions());
      if (System.nanoTime() - deadline > 0) {
        assumeTrue(System.getenv("CBENCH_NO_SKIPS") != null, TOO_NOISY);
        fail(TOO_NOISY);
      }
    }
  }

  @Override
  public void close() {
    processes.close();
  }
}
