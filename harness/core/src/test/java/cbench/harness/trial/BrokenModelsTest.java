package cbench.harness.trial;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import cbench.api.Description;
import cbench.api.Launch;
import cbench.api.Model;
import cbench.api.Options;
import cbench.api.Request;
import cbench.api.Resource;
import cbench.harness.Concurrent;
import cbench.harness.assess.Problems;
import cbench.harness.plan.ModelRegistry;
import cbench.harness.run.TrialRunner;
import cbench.harness.work.AnswerOracle;
import cbench.results.Failure;
import cbench.results.Measurement;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Models that cheat or break, each of which the harness must catch. */
@Concurrent
@Timeout(300)
@Order(Concurrent.LONG)
final class BrokenModelsTest {

  private record Broken(String fault) implements Model {
    @Override
    public Description describe() {
      return new Description(fault, "", List.of(), Map.of());
    }

    @Override
    public List<Resource> resources(Options options) {
      return List.of();
    }

    @Override
    public Launch launch(Options options) {
      return Launch.of(Launch.DEFAULT.module(), BrokenServer.class.getName())
          .withJvmFlags(List.of("-Xbootclasspath/a:" + classes()));
    }
  }

  private static String classes() {
    return Stream.of(BrokenServer.class, Request.class, AnswerOracle.class)
        .map(
            type -> URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()))
        .map(location -> Path.of(location).toString())
        .collect(joining(":"));
  }

  private static Trial.Result run(String yaml, ModelRegistry models) {
    try (TrialRunner runner = TrialRunner.borrow()) {
      return runner.run(yaml, models);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The window is long enough to reach the server's faulty request on a very busy machine. */
  private static Trial.Result trial(String fault, String steps) {
    return trial(fault, steps, "think: 10ms, duration: 3s");
  }

  private static Trial.Result trial(String fault, String steps, String load) {
    return run(
        """
        contenders: [%s]
        requests: [{name: a, steps: %s}]
        load: {users: 2, %s, timeout: 1500ms, warmup: 0s}
        """
            .formatted(fault, steps, load),
        new ModelRegistry(List.of(new Broken(fault)), List.of()));
  }

  private static Failure failure(String fault, String steps) {
    Failure failure = trial(fault, steps).failure();
    assertThat(failure).isNotNull();
    assertThat(failure.contender()).isEqualTo(fault);
    return failure;
  }

  @Test
  void theSameServerWithoutAFaultPasses() {
    Trial.Result result = trial("sound", "[cpu: 4ms, wait: 2ms]", "duration: 3s");
    assertThat(result.failure()).isNull();
    Measurement measurement = result.taken().getFirst().measurement();
    assertThat(measurement.requests().ok())
        .isGreaterThan(20)
        .isEqualTo(measurement.requests().scheduled());
    assertThat(measurement.problems()).noneMatch(Problems::impossible);
  }

  @ParameterizedTest
  @ValueSource(strings = {"skips-a-step", "crosses-replies"})
  void oneWrongAnswerFailsTheTrial(String fault) {
    Trial.Result result = trial(fault, "[wait: 2ms]");
    assertThat(result.failure().message())
        .matches("wrong answer: it answered \\d+ to /work\\?seed=\\d+&steps=w2000, not \\d+");
    assertThat(result.taken().getFirst().measurement().valid()).isFalse();
  }

  @Test
  void rightAnswersWithoutTheBackendFail() {
    assertThat(failure("fakes-the-backend", "[wait: 2ms]").message())
        .endsWith("calls to the backend, but it made 0");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void rightAnswersWithoutTheWorkAreInvalid() {
    List<Trial.Measured> taken = trial("jumps-ahead", "[cpu: 20ms]", "duration: 1s").taken();
    assertThat(taken)
        .as("it is retaken at once")
        .extracting(each -> each.measurement().attempt())
        .containsExactly(1, 2);
    Measurement measurement = taken.getLast().measurement();
    assertThat(measurement.valid()).isFalse();
    assertThat(measurement.problems())
        .anyMatch(problem -> problem.contains("ms of CPU, but it used"));
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aResultAboveTheLimitIsInvalid() {
    Measurement measurement =
        trial("shortens-waits", "[wait: 20ms]", "duration: 1s").taken().getFirst().measurement();
    assertThat(measurement.valid()).isFalse();
    assertThat(measurement.problems())
        .anyMatch(problem -> problem.endsWith("of the most that is possible (limit: users)"));
  }

  @Test
  void aCrashIsReportedWithItsExitCodeAndItsLastOutput() {
    Failure failure = failure("crashes", "[wait: 2ms]");
    assertThat(failure.exitCode()).isEqualTo(7);
    assertThat(failure.log()).contains("last words");
  }

  @Test
  void aServerThatNeverAnswersFails() {
    assertThat(failure("never-answers", "[wait: 2ms]").message())
        .startsWith("no request was answered");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aHangIsNotTakenForOverload() {
    assertThat(failure("hangs", "[wait: 2ms]").message()).startsWith("it hangs");
  }

  /** Runs the same server as a user's command, of whose work the harness knows nothing. */
  private static Trial.Result outside(String fault, String load) {
    return run(
        """
        contenders: [{name: app, command: ['%s/bin/java', -Xint, -cp, '%s', %s, %s]}]
        requests: [{name: a, http: '/work?seed=1&steps=c1'}]
        load: {%s, duration: 3s, timeout: 1500ms, warmup: 0s}
        """
            .formatted(
                System.getProperty("java.home"),
                classes(),
                BrokenServer.class.getName(),
                fault,
                load),
        ModelRegistry.installed());
  }

  @Test
  void anOutsideServerThatDeadlocksMidWindowFails() {
    Trial.Result result = outside("hangs", "users: 2, think: 25ms");

    assertThat(result.failure().message()).startsWith("it hangs");
    assertThat(result.taken()).isEmpty();
  }

  @Test
  void anOutsideServerThatSleepsThroughItsBacklogIsOnlyOverloaded() {
    Trial.Result result = outside("sleeps-in-turn", "rate: 20, arrivals: constant");

    assertThat(result.failure()).isNull();
    assertThat(result.taken().getFirst().measurement().requests().timedOut()).isPositive();
  }
}
