package cbench.benchmark;

import cbench.harness.CannotMeasure;
import cbench.harness.io.Transport;
import cbench.harness.os.CpuPlacement;
import cbench.harness.os.Linux;
import cbench.harness.os.Machine;
import cbench.harness.plan.ModelRegistry;
import cbench.results.Results;
import cbench.results.store.ResultsFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The machine's cores, the checkout's {@code cbench}, and a folder for what they write. */
final class Workspace {
  private final Machine machine;
  private final CpuPlacement placement;
  private final Path root = Path.of(System.getProperty("cbench.root"));
  private final Path folder = Files.createTempDirectory(root.resolve("target"), "benchmark-");
  private final Map<String, Run> runs = new HashMap<>();

  /** A finished {@code cbench run}. */
  record Run(Path folder, double seconds, Results results) {
    /** Says how many measurements were repeated, or returns "" if none was. */
    String repeats() {
      long count = results.measurements().stream().filter(m -> !m.valid()).count();
      return count == 0 ? "" : "includes " + count + " repeated measurements";
    }
  }

  /** Starts processes. */
  interface Launch<T> {
    T start() throws IOException;
  }

  Workspace(Machine machine) throws IOException {
    this.machine = machine;
    this.placement = CpuPlacement.of(machine, 1);
  }

  /**
   * Returns the names of the models that {@code cbench} has, which are not this benchmark's own.
   */
  static List<String> models() {
    return ModelRegistry.installed().all().stream()
        .filter(model -> !(model instanceof SlowedReactor))
        .map(model -> model.describe().name())
        .toList();
  }

  String describe() {
    String cpus = machine.cpus().size() + " CPUs (" + machine.cpu() + ")";
    return "%s, %s, %s, JDK %s, %s."
        .formatted(machine.os(), machine.arch(), cpus, Runtime.version(), Transport.best().label());
  }

  Path folder() {
    return folder;
  }

  List<Integer> serverCore() {
    return placement.server();
  }

  List<Integer> clientCore() {
    return placement.harness().subList(0, 1);
  }

  /** Pins whatever {@code launch} starts to one core that is not the server's. */
  <T> T onClientCore(Launch<T> launch) throws IOException {
    return on(clientCore(), launch);
  }

  <T> T on(List<Integer> cpus, Launch<T> launch) throws IOException {
    Linux.pinThread(cpus);
    try {
      return launch.start();
    } finally {
      Linux.pinThread(machine.cpus());
    }
  }

  /** Starts a command. Its stdout goes to {@code out}, and its stderr to a file beside that. */
  static Process start(List<String> command, Path out) throws IOException {
    return new ProcessBuilder(command)
        .redirectOutput(out.toFile())
        .redirectError(Path.of(out + ".err").toFile())
        .start();
  }

  List<String> cbench(String... arguments) {
    return Stream.concat(Stream.of(root.resolve("cbench").toString()), Stream.of(arguments))
        .toList();
  }

  /** Returns the seconds that {@code cbench} takes, and fails on an unexpected exit code. */
  double time(Set<Integer> expected, String... arguments) throws IOException {
    Path out = Files.createTempFile(folder, "cbench-", ".txt");
    long start = System.nanoTime();
    int exit = start(cbench(arguments), out).onExit().join().exitValue();
    if (!expected.contains(exit)) {
      throw new CannotMeasure(
          "cbench %s ended with %d; see %s.err".formatted(arguments[0], exit, out));
    }
    return (System.nanoTime() - start) / 1e9;
  }

  /** Predicts a scenario. Returns nothing if it is refused. */
  Optional<Run> predict(String name, String... arguments) throws IOException {
    Path out = Files.createTempDirectory(folder, name + "-predicted-");
    double seconds =
        time(
            Set.of(0, 2, 3),
            Stream.concat(Stream.of("predict", "--out", out.toString()), Stream.of(arguments))
                .toArray(String[]::new));
    return Files.exists(out.resolve(ResultsFile.FILE))
        ? Optional.of(new Run(out, seconds, ResultsFile.read(out)))
        : Optional.empty();
  }

  /** Saves the text of a scenario, and runs it. */
  Results runScenario(String name, String yaml) throws IOException {
    return run(name, Files.writeString(folder.resolve(name + ".yaml"), yaml).toString()).results();
  }

  /** Runs a scenario, or returns the earlier run of this name. A refuted claim is no failure. */
  Run run(String name, String... arguments) throws IOException {
    Run run = runs.get(name);
    if (run == null) {
      Path out = folder.resolve(name);
      String[] all =
          Stream.concat(Stream.of("run", "--out", out.toString()), Stream.of(arguments))
              .toArray(String[]::new);
      run = new Run(out, time(Set.of(0, 3), all), ResultsFile.read(out));
      runs.put(name, run);
    }
    return run;
  }
}
