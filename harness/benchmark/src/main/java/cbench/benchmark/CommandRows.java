package cbench.benchmark;

import cbench.results.store.ResultsFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Measures how long a user waits for cbench's commands. */
final class CommandRows {
  private static final int MEASUREMENTS = 1000;

  private CommandRows() {}

  static List<Row> quick(Workspace workspace) throws IOException {
    Workspace.Run run = workspace.run("quick", "--quick");
    return List.of(
        Target.atMost(30, 20, " s").judge("`run --quick`", run.seconds(), run.repeats()));
  }

  static List<Row> commands(Workspace workspace) throws IOException {
    Path mistake =
        Files.writeString(
            workspace.folder().resolve("mistake.yaml"),
            "contenders: [reactor]\nrequests: [{name: a, steps: [wait: 2]}]\nload: {rate: 1}\n");
    Path run = workspace.run("quick", "--quick").folder();
    Path large = enlarge(run, workspace.folder().resolve("thousand"), MEASUREMENTS);
    Path tenfold = enlarge(run, workspace.folder().resolve("tenfold"), 10 * MEASUREMENTS);
    Target prompt = Target.atMost(1, 0.3, " s");
    Target report = Target.atMost(10, 3, " s");
    return List.of(
        prompt.judge("`--help`", seconds(workspace, 0, "--help"), ""),
        prompt.judge("`list`", seconds(workspace, 0, "list"), ""),
        prompt.judge("A scenario error", seconds(workspace, 2, "run", mistake.toString()), ""),
        report.judge(
            "`report` of 1,000 measurements", seconds(workspace, 0, "report", "" + large), ""),
        Target.none(" s")
            .judge("The same of 10,000", workspace.time(Set.of(0), "report", "" + tenfold), ""),
        SavingRows.saving(large, tenfold),
        SavingRows.choosing(tenfold));
  }

  private static double seconds(Workspace workspace, int exit, String... arguments)
      throws IOException {
    double total = 0;
    for (int round = 0; round < Benchmark.ROUNDS; round++) {
      total += workspace.time(Set.of(exit), arguments);
    }
    return total / Benchmark.ROUNDS;
  }

  /** Repeats the one round of a real run until there are enough measurements. */
  private static Path enlarge(Path run, Path folder, int count) throws IOException {
    JsonNode results = JsonMapper.shared().readTree(run.resolve(ResultsFile.FILE));
    var measurements = (ArrayNode) results.path("measurements");
    List<JsonNode> first = measurements.valueStream().toList();
    int rounds = Math.ceilDiv(count, first.size());
    for (int round = 2; round <= rounds; round++) {
      for (JsonNode measurement : first) {
        measurements.add(((ObjectNode) measurement).deepCopy().put("round", round));
      }
    }
    ((ObjectNode) results.path("design")).put("rounds", rounds);
    JsonMapper.shared()
        .writeValue(Files.createDirectories(folder).resolve(ResultsFile.FILE), results);
    return folder;
  }
}
