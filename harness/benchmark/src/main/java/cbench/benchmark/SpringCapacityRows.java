package cbench.benchmark;

import cbench.harness.CannotMeasure;
import cbench.results.Load;
import cbench.results.Results;
import cbench.results.metrics.Metric;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Predicts the capacity of the Spring example from its traces and its CPU per request, as the
 * manual does.
 */
final class SpringCapacityRows {
  private static final String TARGET = "--set=capacity={p99: 50ms}";

  /**
   * The agent writes a line for each 512 spans, and these last ones are all from the light load.
   */
  private static final int LINES = 10;

  private SpringCapacityRows() {}

  static List<Row> measure(Workspace workspace) throws IOException {
    Path service = SpringGateRows.copy(workspace);
    String scenario = service.resolve("sizing.yaml").toString();
    Results real = workspace.run("shop", scenario, "--only=shop", TARGET).results();
    double cpuMicros =
        RunRows.mean(
            real, m -> m.load() instanceof Load.Rate, m -> Metric.CPU_PER_REQUEST.read(m, null));
    workspace.run("traced", scenario, "--only=traced", "--set=load={rate: 200, duration: 30s}");
    List<String> lines;
    try (Stream<String> log = Files.lines(service.resolve("target/traced.log"))) {
      lines = log.filter(line -> line.startsWith("{\"resourceSpans\"")).toList();
    }
    Path traces =
        Files.write(
            service.resolve("traces.json"),
            lines.subList(Math.max(0, lines.size() - LINES), lines.size()));
    Path imported = service.resolve("imported.yaml");
    Workspace.start(
            workspace.cbench(
                "import", traces.toString(), "--cpu-per-request", Math.round(cpuMicros) + "us"),
            imported)
        .onExit()
        .join();
    Results predicted =
        workspace
            .predict("shop", imported.toString(), "--only=thread-pool", TARGET)
            .orElseThrow(
                () -> new CannotMeasure("the traces gave no scenario; see " + imported + ".err"))
            .results();
    return List.of(
        Target.atMost(15, 8, "%")
            .judge(
                "Error of the Spring example's capacity, predicted from its traces",
                100 * Math.abs(capacity(predicted) / capacity(real) - 1),
                Row.format(
                    "predicted %s req/s from %s µs of CPU; measured %s",
                    capacity(predicted), cpuMicros, capacity(real))));
  }

  private static double capacity(Results results) {
    return RunRows.mean(results, _ -> true, m -> Metric.CAPACITY.read(m, null));
  }
}
