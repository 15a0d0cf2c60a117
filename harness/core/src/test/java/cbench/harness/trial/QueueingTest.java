package cbench.harness.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import cbench.harness.ThisMachine;
import cbench.harness.assess.Problems;
import cbench.harness.plan.ModelRegistry;
import cbench.harness.run.TrialRunner;
import cbench.results.Limit;
import cbench.results.Measurement;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Whole trials against queueing theory. The queues are of waits, not of computation, where the
 * theory allows: those take the same time on a busy machine.
 */
@EnabledOnOs(OS.LINUX)
@Tag("process")
@Timeout(120)
final class QueueingTest {
  private static final Duration PATIENCE = Duration.ofSeconds(90);

  @AutoClose private static TrialRunner runner;

  @BeforeAll
  static void start() throws IOException {
    runner = TrialRunner.exclusive();
  }

  /**
   * Returns a scenario's only measurement, which is taken again, as a run would, if the machine
   * disturbed it. If that goes on, the test is skipped.
   */
  private static Measurement measure(String yaml) {
    long start = System.nanoTime();
    while (true) {
      Trial.Result trial = runner.run(yaml, ModelRegistry.installed());
      assertThat(trial.failure()).isNull();
      assertThat(trial.taken())
          .flatExtracting(taken -> taken.measurement().problems())
          .noneMatch(Problems::impossible);
      Measurement m = trial.taken().getLast().measurement();
      if (m.valid() && Objects.requireNonNullElse(m.cpu().foreignPct(), 0.0) < 4) {
        return m;
      }
      System.err.println("The machine disturbed a measurement: " + m.problems() + m.cautions());
      ThisMachine.assume(
          System.nanoTime() - start < PATIENCE.toNanos(), "this machine is too noisy to judge on");
    }
  }

  private static Measurement measure(String contender, String steps, String load) {
    return measure(
        "contenders: [%s]\nrequests: [{name: a, steps: %s}]\nload: {warmup: 500ms, %s}\n"
            .formatted(contender, steps, load));
  }

  /** Pollaczek and Khinchine: at utilisation u, the mean is S (1 + u (1 + c²) / (2 (1 - u))). */
  @ParameterizedTest
  @CsvSource({
    "constant, 5ms, 2, 5, 6.25", // D/D/1 has no queue, and so needs fewer samples: 5 ms.
    "poisson, 5ms, 4, 6.4, 9.5", // M/D/1: 7.5 ms.
    "poisson, '{exponential: 5ms}', 4, 7.75, 15" // M/M/1: 10 ms.
  })
  void oneThreadAtHalfLoad(
      String arrivals, String service, long seconds, double least, double most) {
    Measurement m =
        measure(
            "{model: thread-pool, threads: 1}",
            "[wait: " + service + "]",
            "rate: 100, duration: %ds, arrivals: %s".formatted(seconds, arrivals));
    assertThat(m.requests())
        .isEqualTo(new Measurement.Counts(100 * seconds, 100 * seconds, 0, 0, 0));
    assertThat(m.latencyMs().mean()).isBetween(least, most);
    assertThat(m.limit().bottleneck()).isEqualTo("threads");
  }

  @Test
  void theBackendsConnectionsSetTheLimitAndLittlesLawHolds() {
    Measurement m =
        measure(
            """
            backend: {connections: 4}
            contenders: [reactor]
            requests: [{name: a, steps: [wait: 20ms]}]
            load: {users: 20, duration: 1500ms, warmup: 500ms}
            """);
    var pool = new Limit(200, "backend connections", null, null, Limit.Kind.SHARED, null);
    assertThat(m.limit()).isEqualTo(pool.withShared(pool));
    assertThat(m.throughputRps()).isBetween(190.0, 203.0);
    assertThat(m.throughputRps() * m.latencyMs().mean() / 1000).isCloseTo(20, withinPercentage(5));
  }

  @Test
  void usersWhoThinkFollowTheResponseTimeLaw() {
    Measurement m =
        measure("virtual-threads", "[wait: 50ms]", "users: 40, think: 150ms, duration: 2s");
    assertThat(m.limit().rps()).isCloseTo(200, within(0.01));
    assertThat(m.throughputRps())
        .isCloseTo(40 / (0.15 + m.latencyMs().mean() / 1000), withinPercentage(4));
  }

  /** Over the whole span, with its second of filling and second of draining, it would read 13%. */
  @Test
  void longWaitsDoNotDiluteTheCpuShares() {
    Measurement m =
        measure("reactor", "[cpu: 2ms, wait: 1s]", "rate: 100, arrivals: constant, duration: 1s");
    assertThat(m.throughputRps()).isCloseTo(100, within(6.0));
    assertThat(m.cpu().usefulPct()).isCloseTo(20, within(3.0));
    // The utilisation law, from the CPU time of the whole span: 100 requests a second on one core.
    assertThat(m.cpu().idlePct() + m.cpu().foreignPct())
        .isCloseTo(100 - 100 * m.cpu().perRequestUs() / 1e4, within(4.0));
  }

  /** A step that spun on the clock would count being preempted as work, and serve far more. */
  @Test
  void manyThreadsOnOneCoreComputeNoFasterThanOne() {
    Measurement m =
        measure("{model: thread-pool, threads: 64}", "[cpu: 10ms]", "users: 64, duration: 1s");
    assertThat(m.throughputRps()).isBetween(30.0, 108.0);
    assertThat(m.cpu().perRequestUs()).isBetween(9_200.0, 12_500.0);
  }

  @Test
  void overloadIsAFindingAndEveryRequestIsAccountedFor() {
    Measurement m =
        measure(
            "{model: thread-pool, threads: 1}",
            "[wait: 50ms]",
            "rate: 200, duration: 1s, timeout: 1s");
    Measurement.Counts counts = m.requests();
    assertThat(counts.scheduled()).isEqualTo(200);
    assertThat(counts.timedOut()).isGreaterThan(150);
    assertThat(m.throughputRps()).isBetween(16.0, 21.0);
    assertThat(m.latencyMs().p50()).isGreaterThanOrEqualTo(1000);
    assertThat(m.cpu().perRequestUs()).isNull();
    assertThat(m.cpu().usefulPct()).isNull();
  }
}
