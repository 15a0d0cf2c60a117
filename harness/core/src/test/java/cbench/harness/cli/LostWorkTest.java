package cbench.harness.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import cbench.results.Failure;
import cbench.results.Measurement;
import cbench.results.Results;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever stops a run, its finished trials are kept and its processes end. */
class LostWorkTest {
  @TempDir Path folder;
  @AutoClose private Cli cli;

  @BeforeEach
  void start() {
    cli = new Cli(folder);
  }

  /** An orphan that nobody reaps has ended all the same, and has no command. */
  static boolean runs(ProcessHandle process) {
    return process.isAlive() && process.info().command().isPresent();
  }

  @ParameterizedTest
  @ValueSource(strings = {"INT", "KILL"})
  void aSignalLosesOnlyTheTrialUnderWay(String signal) throws Exception {
    cli.scenario("[{model: fork-pool, workers: 1}]", "");
    Cli.Running run = cli.start("run", "tiny.yaml", "--set", "rounds=2", "--out", "out");
    run.awaitText(run.err(), "round 2/2");
    // The supervisor, the rig, the server and its worker.
    Cli.until("a worker runs", () -> run.process().descendants().count() >= 4);
    List<ProcessHandle> children = run.process().descendants().toList();
    // A terminal sends Ctrl-C to them all.
    String pids =
        Stream.concat(
                Stream.of(run.process().toHandle()),
                signal.equals("INT") ? children.stream() : Stream.empty())
            .map(process -> "" + process.pid())
            .collect(joining(" "));
    new ProcessBuilder("sh", "-c", "kill -" + signal + " " + pids).start().waitFor();

    assertThat(run.end().exitCode()).isNotZero();
    Cli.until("no child is left", () -> children.stream().noneMatch(LostWorkTest::runs));
    assertResumes();
  }

  @Test
  void resultsThatCannotBeWrittenStopTheRunAndKeepWhatWasSaved() throws Exception {
    cli.scenario("[reactor]", "");
    Cli.Running run = cli.start("run", "tiny.yaml", "--set", "rounds=2", "--out", "out");
    run.awaitText(run.err(), "round 2/2");
    List<ProcessHandle> children = run.process().descendants().toList();
    // Permissions would not stop root, but a file in place of a folder does.
    Path histograms = folder.resolve("out/histograms");
    Files.move(histograms, folder.resolve("moved"));
    Files.createFile(histograms);

    Cli.Ended ended = run.end();
    assertThat(ended.exitCode()).isEqualTo(1);
    assertThat(ended.err()).contains("histograms", "--resume").doesNotContain("\tat ");
    assertThat(children).noneMatch(LostWorkTest::runs);
    Files.delete(histograms);
    assertResumes();
  }

  @Test
  void aCrashCostsOnlyThatContendersTrials() throws Exception {
    cli.scenario("[reactor, {name: broken, model: reactor, jvm: [-XX:+NoSuchFlag]}]", "");
    Cli.Ended ended = cli.run("run", "tiny.yaml", "--out", "out");

    assertThat(ended.exitCode()).isEqualTo(1);
    assertThat(ended.out()).contains("broken", "Unrecognized VM option 'NoSuchFlag'");
    Results results = cli.results("out");
    assertThat(results.complete()).isTrue();
    assertThat(results.failures())
        .extracting(Failure::contender, Failure::exitCode)
        .containsExactly(tuple("broken", 1));
    assertThat(results.measurements()).extracting(Measurement::contender).containsOnly("reactor");
    assertThat(folder.resolve("out/report.html")).content(UTF_8).contains("broken", "NoSuchFlag");
  }

  @Test
  void aContenderOutOfMemoryIsNamedWithTheLimit() throws Exception {
    cli.scenario("[{name: leaky, model: thread-pool, jvm: [-Xmx24m]}]", "");
    Cli.Ended ended =
        cli.run("run", "tiny.yaml", "--out", "out", "--set", "requests.page.steps=[leak: 1MB]");

    assertThat(ended.exitCode()).isEqualTo(1);
    assertThat(ended.out()).contains("leaky", "OutOfMemoryError");
  }

  @Test
  void aSecondRunWaitsAndAChartThatFailsLosesNothing() throws Exception {
    cli.scenario("[reactor]", "");
    Cli.Running run;
    try (var channel =
            FileChannel.open(
                folder.resolve("cbench.lock"),
                StandardOpenOption.CREATE,
                StandardOpenOption.WRITE);
        var _ = channel.lock()) {
      run = cli.start("run", "tiny.yaml", "--out", "out");
      run.awaitText(run.err(), "Another cbench is measuring");
      assertThat(run.process().waitFor(Duration.ofMillis(300))).isFalse();
      assertThat(run.process().descendants()).isEmpty();
    }
    run.awaitText(run.err(), "round 1/1");
    Files.createFile(folder.resolve("out/charts"));

    Cli.Ended ended = run.end();
    assertThat(cli.results("out").complete()).isTrue();
    assertThat(ended.out()).contains("reactor");
    assertThat(ended.err()).doesNotContain("\tat ");
  }

  private void assertResumes() throws Exception {
    Results before = cli.results("out");
    assertThat(before.complete()).isFalse();
    assertThat(before.failures()).isEmpty();
    assertThat(before.measurements()).isNotEmpty();

    Cli.Ended resumed = cli.run("run", "--resume", "--out", "out");
    Results after = cli.results("out");
    assertThat(resumed.exitCode()).as(resumed.err()).isEqualTo(Cli.unlessSpoilt(0, after));
    assertThat(after.complete()).isTrue();
    assertThat(after.measurements()).startsWith(before.measurements().toArray(Measurement[]::new));
    assertThat(after.measurements()).extracting(Measurement::round).containsOnly(1, 2);
  }
}
