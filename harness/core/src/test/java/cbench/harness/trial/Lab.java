package cbench.harness.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cbench.harness.host.Machine;
import cbench.harness.host.Placement;
import cbench.harness.plan.Entry;
import cbench.harness.plan.Models;
import cbench.harness.plan.Plans;
import cbench.harness.plan.TrialSpec;
import cbench.harness.remote.Hosts;
import cbench.harness.run.Crew;
import cbench.reports.data.Measurement;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;

/** Real harness processes on this machine, for running trials of scenario text. */
final class Lab implements AutoCloseable {
  private static final int MOST_TRIALS = 3;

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
   * The only measurement, taken again as a run would if the machine disturbed it. If it is
   * disturbed every time, a run would refuse to report it, and the test is abandoned aloud.
   */
  Measurement measure(String yaml) {
    for (int attempt = 1; ; attempt++) {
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
      assumeTrue(attempt < MOST_TRIALS, "this machine is too noisy to judge on");
    }
  }

  @Override
  public void close() {
    crew.close();
  }
}
