package cbench.harness.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import cbench.harness.Concurrent;
import cbench.results.Failure;
import cbench.results.Measurement;
import cbench.results.Results;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever stops a run, its finished trials are kept and its processes end. */
@Concurrent
@Order(Concurrent.LONG)
final class LostWorkTest {
  @TempDir Path folder;
  @AutoClose private Cli cli;

  @BeforeEach
  void start() {
    cli = new Cli(folder);
  }

  @Test
  void aRunIsResumedAfterCtrlCAfterKillNineAndAfterAFailedWrite() throws Exception {
    cli.scenario("[{model: fork-pool, workers: 1}]");
    Cli.Running run = cli.start("run", "tiny.yaml", "--set", "rounds=4", "--out", "out");
    List<ProcessHandle> children = awaitWorker(run, "round 2/4");
    // A terminal sends Ctrl-C to every process of the command.
    interrupt(Stream.concat(Stream.of(run.process().toHandle()), children.stream()));
    assertEnds(run, children);
    List<Measurement> saved = assertSavedMoreThan(List.of());

    run = resume();
    children = awaitWorker(run, "round 3/4");
    run.process().destroyForcibly();
    assertEnds(run, children);
    saved = assertSavedMoreThan(saved);

    run = resume();
    run.awaitText(run.err(), "round 4/4");
    children = run.process().descendants().toList();
    // Permissions would not stop root, but a file in place of a folder does.
    Path histograms = folder.resolve("out/histograms");
    Files.move(histograms, folder.resolve("moved"));
    Files.createFile(histograms);
    Cli.Ended stopped = run.end();
    assertThat(stopped.exitCode()).isEqualTo(1);
    assertThat(stopped.err()).contains("histograms", "--resume").doesNotContain("\tat ");
    assertThat(children).noneMatch(Cli::runs);
    saved = assertSavedMoreThan(saved);

    // Charts that cannot be written cost nothing else.
    Files.delete(histograms);
    Files.createFile(folder.resolve("out/charts"));
    Cli.Ended ended = resume().end();
    Results results = cli.assertMeasured(ended, "out", 0);
    assertThat(ended.out()).contains("fork-pool");
    assertThat(ended.err()).doesNotContain("\tat ");
    assertThat(results.complete()).isTrue();
    assertThat(results.measurements())
        .startsWith(saved.toArray(Measurement[]::new))
        .extracting(Measurement::round)
        .containsOnly(1, 2, 3, 4);
  }

  /** Only a run whose server has a core to itself may start the process that keeps CPUs awake. */
  @Test
  void killNineAlsoEndsTheProcessesOfARunOnSeparateCores() throws Exception {
    cli.scenario("[{model: fork-pool, workers: 1}]", "");
    Cli.Running run = cli.start("run", "tiny.yaml");
    List<ProcessHandle> children = awaitWorker(run, "round 1/1");
    run.process().destroyForcibly();
    assertEnds(run, children);
  }

  @Test
  void aSecondRunWaitsAndACrashCostsOnlyThatContendersTrials() throws Exception {
    cli.scenario(
        "[reactor, {name: broken, model: reactor, jvm: [-XX:+NoSuchFlag]}, {name: leaky, model: thread-pool, jvm: [-Xmx24m]}]");
    Cli.Running run;
    try (var channel =
            FileChannel.open(
                folder.resolve("cbench.lock"),
                StandardOpenOption.CREATE,
                StandardOpenOption.WRITE);
        var _ = channel.lock()) {
      run =
          cli.start("run", "tiny.yaml", "--out", "out", "--set", "requests.page.steps=[leak: 1MB]");
      run.awaitText(run.err(), "Another cbench is measuring");
      assertThat(run.process().waitFor(Duration.ofMillis(300))).isFalse();
      assertThat(run.process().descendants()).isEmpty();
    }

    Cli.Ended ended = run.end();
    assertThat(ended.exitCode()).isEqualTo(1);
    assertThat(ended.out())
        .contains("broken", "Unrecognized VM option 'NoSuchFlag'", "leaky", "OutOfMemoryError");
    Results results = cli.results("out");
    assertThat(results.complete()).isTrue();
    assertThat(results.failures())
        .extracting(Failure::contender)
        .containsExactlyInAnyOrder("broken", "leaky");
    assertThat(results.failures())
        .extracting(Failure::contender, Failure::exitCode)
        .contains(tuple("broken", 1));
    assertThat(results.measurements()).extracting(Measurement::contender).containsOnly("reactor");
    assertThat(folder.resolve("out/report.html")).content(UTF_8).contains("broken", "NoSuchFlag");
  }

  private Cli.Running resume() throws IOException {
    return cli.start("run", "--resume", "--out", "out");
  }

  /** Waits until the server of that round has a worker, and returns all of the run's processes. */
  private static List<ProcessHandle> awaitWorker(Cli.Running run, String round) throws Exception {
    run.awaitText(run.err(), round);
    // The supervisor is the run's child, the server its grandchild, and the worker the server's.
    Cli.until(
        "a worker runs",
        () ->
            run.process()
                .children()
                .flatMap(ProcessHandle::children)
                .flatMap(ProcessHandle::children)
                .findAny()
                .isPresent());
    return run.process().descendants().toList();
  }

  private static void interrupt(Stream<ProcessHandle> processes) throws Exception {
    String pids = processes.map(process -> "" + process.pid()).collect(joining(" "));
    new ProcessBuilder("sh", "-c", "kill -INT " + pids).start().waitFor();
  }

  private static void assertEnds(Cli.Running run, List<ProcessHandle> children) throws Exception {
    assertThat(run.end().exitCode()).isNotZero();
    Cli.until("no child is left", () -> children.stream().noneMatch(Cli::runs));
  }

  /**
   * Asserts that the unfinished run has kept {@code earlier} and added to it, and returns it all.
   */
  private List<Measurement> assertSavedMoreThan(List<Measurement> earlier) {
    Results results = cli.results("out");
    assertThat(results.complete()).isFalse();
    assertThat(results.failures()).isEmpty();
    assertThat(results.measurements()).hasSizeGreaterThan(earlier.size());
    assertThat(results.measurements().subList(0, earlier.size())).isEqualTo(earlier);
    return results.measurements();
  }
}
