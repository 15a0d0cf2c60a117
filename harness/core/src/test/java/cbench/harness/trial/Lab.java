package cbench.harness.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cbench.harness.host.Machine;
import cbench.harness.host.Placement;
import cbench.harness.plan.Entry;
import cbench.harness.plan.Models;
import cbench.harness.plan.Plans;
import cbench.harness.plan.TrialSpec;
import cbench.harness.remote.Hosts;
import cbench.harness.run.Crew;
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
  private final Crew crew;
  private final Bench bench;

  Lab(Path logs) throws IOException {
    Placement placement = Placement.of(machine, 1);
    crew = new Crew(Hosts.here(), placement, !placement.shared(), logs);
    if (!placement.shared()) {
      crew.keepAwake();
    }
    bench = crew.bench(crew.calibrate().roundsPerMs());
  }

  /** One trial of the scenario's first contender, on one core. */
  Trial.Outcome trial(String yaml, Models models) {
    Entry entry = Plans.of("server: {cores: 1}\n" + yaml, models, machine).entries().getFirst();
    var attempts =
        entry.stages().stream().map(stage -> new TrialSpec.Attempt(stage, 1, 0)).toList();
    return Trial.run(bench, new TrialSpec(entry, 1, 1, attempts), _ -> {});
  }

  /**
   * The only measurement, taken again as a run would if the machine disturbed it. If that goes on,
   * the test is abandoned aloud, or fails where no test may be skipped.
   */
  Measurement measure(String yaml) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (true) {
      Trial.Outcome outcome = trial(yaml, Models.installed());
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
    crew.close();
  }
}
