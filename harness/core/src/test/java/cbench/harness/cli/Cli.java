package cbench.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.harness.Installation;
import cbench.harness.os.ProcFiles;
import cbench.harness.schedule.Rounds;
import cbench.results.Results;
import cbench.results.store.ResultsFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** cbench as a child process, in a folder of its own and with a machine lock of its own. */
final class Cli implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final Path folder;
  private final List<Process> started = new ArrayList<>();
  private final List<String> flags = new ArrayList<>();
  private final List<String> wrapper = new ArrayList<>();

  /** A command that has ended. */
  record Ended(int exitCode, String out, String err) {}

  /** One that may not have. */
  record Running(Process process, Path out, Path err) {
    Ended end() throws Exception {
      assertThat(process.waitFor(PATIENCE)).as("it ends").isTrue();
      return new Ended(process.exitValue(), Files.readString(out), Files.readString(err));
    }

    void awaitText(Path stream, String text) throws Exception {
      until(
          text,
          () -> {
            boolean alive = process.isAlive();
            boolean seen = Files.readString(stream).contains(text);
            assertThat(alive || seen).as(Files.readString(err)).isTrue();
            return seen;
          });
    }
  }

  Cli(Path folder) {
    this.folder = folder;
    if (ProcFiles.LINUX) {
      // A build that runs in a shell's background ignores SIGINT, and so would its children.
      wrapper.addAll(List.of("env", "--default-signal=INT"));
    }
  }

  static void until(String what, Callable<Boolean> condition) throws Exception {
    for (long start = System.nanoTime(); !condition.call(); Thread.sleep(20)) {
      assertThat(System.nanoTime() - start).as(what).isLessThan(PATIENCE.toNanos());
    }
  }

  /** The exit code that is due: a noisy machine can spoil every attempt at a measurement. */
  static int unlessSpoilt(int exitCode, Results results) {
    assertThat(results.failures()).isEmpty();
    return results.measurements().stream()
            .anyMatch(m -> !m.valid() && m.attempt() == Rounds.MOST_ATTEMPTS)
        ? 1
        : exitCode;
  }

  Cli withFlags(String... more) {
    flags.addAll(List.of(more));
    return this;
  }

  /** Runs later commands through a script. */
  Cli through(String script) {
    wrapper.add(script);
    return this;
  }

  /** Runs later commands under a shell's resource limit. */
  Cli withLimit(String limit) {
    wrapper.addAll(List.of("sh", "-c", "ulimit " + limit + " && exec \"$@\"", "sh"));
    return this;
  }

  /** Writes {@code tiny.yaml}. */
  void scenario(String contenders, String more) throws IOException {
    Files.writeString(
        folder.resolve("tiny.yaml"),
        """
      rounds: 1
      contenders: %s
      requests: [{name: page, steps: [cpu: 0.2ms, wait: 1ms]}]
      load: {rate: 200, duration: 300ms, warmup: 0s}
      %s
      """
            .formatted(contenders, more));
  }

  Results results(String name) {
    return ResultsFile.read(folder.resolve(name));
  }

  Ended run(String... arguments) throws Exception {
    return start(arguments).end();
  }

  /** A script that stands for {@code ./cbench}. */
  Path launcher() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("cbench"),
            "#!/bin/sh\nexec " + CommandText.of(command(), List.of()) + " \"$@\"\n");
    assertThat(file.toFile().setExecutable(true)).isTrue();
    return file;
  }

  Running start(String... arguments) throws IOException {
    return start(Stream.concat(command().stream(), Stream.of(arguments)).toList(), Map.of());
  }

  private List<String> command() {
    var all = new ArrayList<>(flags);
    all.addAll(
        List.of(
            "-XX:TieredStopAtLevel=1",
            "-Djava.awt.headless=true",
            "-Dcbench.home=" + System.getProperty("cbench.home"),
            "-Djava.io.tmpdir=" + folder));
    var command = new ArrayList<>(wrapper);
    command.addAll(Installation.command(Main.class, all.toArray(String[]::new)));
    return command;
  }

  Running start(List<String> command, Map<String, String> variables) throws IOException {
    Path out = folder.resolve(started.size() + ".out");
    Path err = folder.resolve(started.size() + ".err");
    var builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder.environment().keySet().removeIf(name -> name.startsWith("GITHUB_"));
    builder.environment().put("CBENCH_TEST_TOKEN", Service.TOKEN);
    builder.environment().putAll(variables);
    started.add(builder.start());
    return new Running(started.getLast(), out, err);
  }

  @Override
  public void close() {
    started.forEach(process -> process.destroyForcibly().onExit().join());
  }
}
