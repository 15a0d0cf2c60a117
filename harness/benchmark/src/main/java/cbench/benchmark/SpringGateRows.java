package cbench.benchmark;

import cbench.harness.CannotMeasure;
import cbench.reports.gate.GateVerdict;
import cbench.results.metrics.Metric;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Gates the Spring example against its own last commit with the default options, as a user would.
 */
final class SpringGateRows {
  private record Fault(String patch, Predicate<GateRun> found) {}

  private SpringGateRows() {}

  static List<Row> cpu(Workspace workspace) throws IOException {
    List<GateRun> runs =
        GateRun.repeat(workspace, "hot-method", planted(workspace, "hot-method"), "--against=HEAD");
    return List.of(
        GateRun.caughtWithin("+10% CPU in the Spring example", runs, 300, 150),
        GateRun.mostly(
            "Gate names that hot method among three",
            runs,
            run -> run.names(Metric.CPU_PER_REQUEST, "riskScore", 3)),
        Target.none(" of " + GateRun.RUNS)
            .judge(
                "Gate names it first",
                (double)
                    runs.stream()
                        .filter(run -> run.names(Metric.CPU_PER_REQUEST, "riskScore", 1))
                        .count(),
                ""));
  }

  /**
   * Plants each other fault once. A gate must blame the right figure, and the right method where
   * there is one.
   */
  static List<Row> faults(Workspace workspace) throws IOException {
    List<Fault> faults =
        List.of(
            new Fault(
                "allocation",
                run -> run.blames("allocation") && run.names(Metric.ALLOCATED, "auditRecord", 1)),
            new Fault("n-plus-one", run -> run.blames("outbound calls")),
            new Fault("lock", run -> run.blames("latency")),
            new Fault("leak", run -> run.blames("live heap")));
    var runs = new ArrayList<GateRun>();
    int found = 0;
    for (Fault fault : faults) {
      runs.add(
          GateRun.once(
              workspace, fault.patch, planted(workspace, fault.patch), 1, "--against=HEAD"));
      found += fault.found.test(runs.getLast()) ? 1 : 0;
    }
    return List.of(
        Target.atLeast(faults.size(), faults.size(), " of " + faults.size())
            .judge(
                "Gate catches an allocation, an N+1 query, a lock and a leak in the Spring example",
                (double) found,
                GateRun.describe(runs)));
  }

  static List<Row> same(Workspace workspace) throws IOException {
    List<GateRun> runs =
        GateRun.repeat(
            workspace, "spring-same", copy(workspace).resolve("gate.yaml"), "--against=HEAD");
    return List.of(
        GateRun.mostly(
            "Gate passes the unchanged Spring example",
            runs,
            run -> run.ended(GateVerdict.Outcome.PASS)));
  }

  /** Returns the scenario of a copy whose working tree has the fault. */
  private static Path planted(Workspace workspace, String fault) throws IOException {
    Path service = copy(workspace);
    git(service, "apply", "faults/" + fault + ".patch");
    return service.resolve("gate.yaml");
  }

  /** Makes a repository that holds only the example. */
  static Path copy(Workspace workspace) throws IOException {
    Path example = Path.of(System.getProperty("cbench.root"), "examples/spring-service");
    Path copy = Files.createTempDirectory(workspace.folder(), "spring-").resolve("service");
    try (Stream<Path> files = Files.walk(example)) {
      for (Path file : files.filter(each -> !each.startsWith(example.resolve("target"))).toList()) {
        Files.copy(file, copy.resolve(example.relativize(file)));
      }
    }
    git(copy, "init", "--quiet");
    git(copy, "add", ".");
    git(
        copy,
        "-c",
        "user.name=cbench",
        "-c",
        "user.email=cbench@localhost",
        "commit",
        "--quiet",
        "--no-gpg-sign",
        "--message=The example");
    return copy;
  }

  private static void git(Path folder, String... arguments) throws IOException {
    List<String> command = Stream.concat(Stream.of("git"), Stream.of(arguments)).toList();
    if (new ProcessBuilder(command)
            .directory(folder.toFile())
            .inheritIO()
            .start()
            .onExit()
            .join()
            .exitValue()
        != 0) {
      throw new CannotMeasure(String.join(" ", command) + " failed in " + folder);
    }
  }
}
