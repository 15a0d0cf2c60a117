package cbench.harness.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import cbench.harness.Concurrent;
import cbench.harness.ThisMachine;
import cbench.harness.os.ProcFiles;
import cbench.harness.schedule.Rounds;
import cbench.harness.session.CommandText;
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
  /** The line of a scenario that gives the server every core. */
  static final String SHARED_CORES = "server: {cores: " + ThisMachine.CORES + "}";

  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final Path folder;
  private final List<Process> started = new ArrayList<>();
  private final List<String> flags = new ArrayList<>();
  private final List<String> wrapper = new ArrayList<>();

  /** A command that has ended. */
  record Ended(int exitCode, String out, String err) {}

  /** A command that has been started. */
  record Running(Process process, Path out, Path err) {
    Ended end() throws Exception {
      boolean ended = process.waitFor(PATIENCE);
      assertThat(ended).as("it ends, after: %s", Files.readString(err)).isTrue();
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
    for (long start = System.nanoTime(); !condition.call(); Thread.sleep(50)) {
      assertThat(System.nanoTime() - start).as(what).isLessThan(PATIENCE.toNanos());
    }
  }

  /** Returns whether a process runs. An orphan that nobody reaps has ended, and has no command. */
  static boolean runs(ProcessHandle process) {
    return process.isAlive() && process.info().command().isPresent();
  }

  /** Runs a program to its end, which must be a success, and returns its output. */
  static String output(Path folder, String program, String... arguments) throws IOException {
    Process process =
        new ProcessBuilder(Stream.concat(Stream.of(program), Stream.of(arguments)).toList())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    String text = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.onExit().join().exitValue()).as(text).isZero();
    return text;
  }

  /**
   * Asserts that no trial of the run in {@code out} failed and that it ended with {@code exitCode},
   * or with 1 if the machine disturbed every attempt at a measurement. Returns its results.
   */
  Results assertMeasured(Ended ended, String out, int exitCode) {
    assertThat(folder.resolve(out)).as(ended.err()).exists();
    Results results = results(out);
    assertThat(results.failures()).isEmpty();
    assertThat(ended.exitCode())
        .as(ended.out() + ended.err())
        .isEqualTo(Rounds.gaveUp(results) ? 1 : exitCode);
    return results;
  }

  /** Asserts that a command was refused with these words, before it made a folder for results. */
  void assertRefused(Ended ended, String... words) {
    assertThat(ended.exitCode()).as(ended.err()).isEqualTo(2);
    assertThat(ended.err()).contains(words).doesNotContain("\tat ");
    assertThat(folder.resolve("results")).doesNotExist();
  }

  /** Returns the files of the run in {@code out}, without its logs, which are private. */
  List<Path> publicFiles(String out) throws IOException {
    Path logs = folder.resolve(out).resolve("logs");
    try (Stream<Path> files = Files.walk(folder.resolve(out))) {
      return files.filter(file -> Files.isRegularFile(file) && !file.startsWith(logs)).toList();
    }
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

  /** Writes {@code tiny.yaml}, with {@code more} as its fifth line. */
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

  /** Writes a {@code tiny.yaml} whose server shares its cores, for a {@link Concurrent} test. */
  void scenario(String contenders) throws IOException {
    scenario(contenders, SHARED_CORES);
  }

  Results results(String name) {
    return ResultsFile.read(folder.resolve(name));
  }

  Ended run(String... arguments) throws Exception {
    return start(arguments).end();
  }

  /** Writes a script that stands for {@code ./cbench}. */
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
    all.add("-Djava.io.tmpdir=" + folder);
    return Stream.concat(wrapper.stream(), PackagedCbench.command(all).stream()).toList();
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
