package cbench.benchmark;

import static java.util.stream.Collectors.joining;

import cbench.harness.CannotMeasure;
import cbench.harness.os.Machine;
import cbench.harness.plan.ModelRegistry;
import cbench.harness.plan.Plan;
import cbench.harness.predict.Predictability;
import cbench.harness.predict.Predictor;
import cbench.reports.analysis.Cell;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.compare.PredictionError;
import cbench.results.Results;
import cbench.results.metrics.Metric;
import cbench.results.store.ResultsFile;
import cbench.scenarios.Overrides;
import cbench.scenarios.yaml.ScenarioFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Sets predictions beside measured runs of the bundled scenarios and of the checkout example. */
final class PredictionRows {
  /**
   * This names a folder of runs under their scenarios' names, such as one pass of {@code
   * ci/experiments}, to use in place of new ones.
   */
  private static final String RUNS = "CBENCH_RUNS";

  static final String CHECKOUT =
      Path.of(System.getProperty("cbench.root"), "examples/checkout.yaml").toString();

  /** Latency is judged only below this share of the limit. */
  private static final double MOST_LOAD = 0.85;

  private record Point(String where, Metric metric, double errorPct) {}

  private PredictionRows() {}

  static List<Row> errors(Workspace workspace) throws IOException {
    var points = new ArrayList<Point>();
    var scenarios = new LinkedHashMap<String, String>();
    ScenarioFiles.bundled().forEach(bundled -> scenarios.put(bundled.name(), bundled.name()));
    scenarios.put("checkout", CHECKOUT);
    for (Map.Entry<String, String> scenario : scenarios.entrySet()) {
      String name = scenario.getKey();
      List<String> contenders = predictable(scenario.getValue());
      if (contenders.isEmpty()) {
        continue;
      }
      String only = "--only=" + String.join(",", contenders);
      Results measured = measured(workspace, name, scenario.getValue(), only);
      Results predicted =
          workspace
              .predict(
                  name, scenario.getValue(), only, "--set=rounds=" + measured.design().rounds())
              .orElseThrow(() -> new CannotMeasure(name + " was not predicted"))
              .results();
      points.addAll(points(name, plannedRounds(predicted), plannedRounds(measured)));
    }
    Files.write(
        workspace.folder().resolve("prediction-errors.txt"),
        points.stream().map(point -> point.metric.key() + " " + describe(point)).toList());
    return List.of(
        row("saturated throughput", points, Metric.THROUGHPUT, 4, 2),
            row("capacity", points, Metric.CAPACITY, 8, 5),
        row("median latency", points, Metric.P50, 10, 5),
            row("p99 latency", points, Metric.P99, 20, 10));
  }

  /**
   * Most bundled scenarios space their requests evenly, so that their tail is the machine's pauses.
   * Here it is queueing.
   */
  static List<Row> tails(Workspace workspace) throws IOException {
    String load = "--set=load={rate: [30%, 55%, 80%], duration: 10s}";
    Map<String, String[]> runs =
        Map.of(
            "random-baseline",
                new String[] {
                  "baseline",
                  load,
                  "--set=rounds=1",
                  "--set=expect=",
                  "--only=thread-pool,reactor,virtual-threads,fork-pool"
                },
            "random-checkout", new String[] {CHECKOUT, load, "--set=rounds=1", "--set=capacity="});
    var points = new ArrayList<Point>();
    for (Map.Entry<String, String[]> run : new TreeMap<>(runs).entrySet()) {
      Results measured = measured(workspace, run.getKey(), run.getValue());
      points.addAll(
          points(
              run.getKey(),
              new MeasuredRun(
                  workspace.predict(run.getKey(), run.getValue()).orElseThrow().results()),
              new MeasuredRun(measured)));
    }
    return List.of(
        row("median latency with random arrivals", points, Metric.P50, 10, 5),
        row("p99 latency with random arrivals", points, Metric.P99, 20, 10));
  }

  private static Results measured(Workspace workspace, String name, String... arguments)
      throws IOException {
    String runs = System.getenv(RUNS);
    return runs != null && Files.exists(Path.of(runs, name))
        ? ResultsFile.read(Path.of(runs, name))
        : workspace.run(name, arguments).results();
  }

  /** Either side may have added rounds, whose requests the other never had. */
  private static MeasuredRun plannedRounds(Results results) {
    return new MeasuredRun(
        results.withMeasurements(
            results.measurements().stream()
                .filter(m -> m.round() <= results.design().rounds())
                .toList()));
  }

  private static List<String> predictable(String scenario) {
    ModelRegistry models = ModelRegistry.installed();
    Machine machine = Machine.detect();
    Plan plan =
        new Predictor(models, machine).plan(models.scenarios().load(scenario, Overrides.NONE));
    // A server that takes all CPUs shares them with the harness, which no prediction knows.
    return plan.contenders().stream()
        .filter(
            planned ->
                planned.cores() < machine.cpus().size() && Predictability.holds(planned, models))
        .map(planned -> planned.contender().name())
        .distinct()
        .toList();
  }

  private static List<Point> points(String scenario, MeasuredRun predicted, MeasuredRun measured) {
    var points = new ArrayList<Point>();
    for (Cell truth : measured.cells()) {
      for (Metric metric : judged(truth)) {
        predicted
            .find(truth.point(), truth.contender())
            .flatMap(cell -> PredictionError.of(cell, truth, metric))
            .ifPresent(
                error ->
                    points.add(
                        new Point(scenario + ", " + truth.description(), metric, 100 * error)));
      }
    }
    return points;
  }

  private static List<Metric> judged(Cell cell) {
    if (cell.point().atCapacity()) {
      return List.of(Metric.CAPACITY);
    }
    var metrics = new ArrayList<Metric>();
    Double share = cell.figure(Metric.SHARE_OF_LIMIT, null);
    if (cell.point().closed() || cell.overloaded()) {
      metrics.add(Metric.THROUGHPUT);
    }
    if (!cell.point().closed() && !cell.overloaded() && (share == null || share < MOST_LOAD)) {
      metrics.addAll(List.of(Metric.P50, Metric.P99));
    }
    return metrics;
  }

  private static Row row(String what, List<Point> all, Metric metric, double must, double aim) {
    List<Point> points =
        all.stream()
            .filter(point -> point.metric == metric)
            .sorted(Comparator.comparingDouble(point -> Math.abs(point.errorPct)))
            .toList();
    double ninth =
        points.isEmpty()
            ? Double.NaN
            : Math.abs(points.get(Math.ceilDiv(9 * points.size(), 10) - 1).errorPct);
    String beyond =
        points.stream()
            .filter(point -> Math.abs(point.errorPct) > must)
            .map(point -> "; " + describe(point))
            .collect(joining());
    return Target.atMost(must, aim, "%")
        .judge(
            "Error of predicted " + what + ", nine points in ten within",
            ninth,
            points.size() + " points" + beyond);
  }

  private static String describe(Point point) {
    return "%s: %+.1f%%".formatted(point.where, point.errorPct);
  }

  static List<Row> speed(Workspace workspace) throws IOException {
    double seconds = 0;
    for (int round = 0; round < Benchmark.ROUNDS; round++) {
      seconds += workspace.predict("checkout", CHECKOUT).orElseThrow().seconds() / Benchmark.ROUNDS;
    }
    return List.of(
        Target.atMost(5, 2, " s").judge("`predict examples/checkout.yaml`", seconds, ""));
  }
}
