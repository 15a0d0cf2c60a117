package cbench.benchmark;

import static java.util.stream.Collectors.joining;

import cbench.results.Load;
import cbench.results.Measurement;
import cbench.results.Results;
import cbench.results.metrics.Metric;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Judges the figures that {@code cbench run} itself reports. */
final class RunRows {
  private static final String EMPTY =
      """
      name: empty
      server: {cores: 1}
      contenders:
        - reactor
        - netty
        - virtual-threads
        - {name: tomcat-virtual, model: tomcat, threads: virtual}
        - thread-pool
        - tomcat
      requests: [{name: empty, steps: []}]
      load: {users: 64, duration: 2s}
      """;

  private static final double TARGET_MS = 50;
  private static final String REQUEST =
      "server: {cores: 1}\nrequests: [{name: request, steps: [cpu: 1ms, wait: 2ms, cpu: 1ms]}]\n";
  private static final List<String> FRAMEWORKS =
      List.of("spring-mvc", "spring-webflux", "node", "php-fpm", "asyncio", "go", "php-fibers");

  private RunRows() {}

  static List<Row> baseline(Workspace workspace) throws IOException {
    Workspace.Run run = workspace.run("baseline", "baseline");
    Results results = run.results();
    var rows = new ArrayList<Row>();
    double lateUs = mean(results, _ -> true, m -> m.harness().backendLateP50Us());
    rows.add(Target.atMost(25, 10, " µs").judge("Backend's median lateness", lateUs, ""));
    for (String name : List.of("thread-pool", "reactor", "virtual-threads")) {
      rows.add(saturated(results, name, Target.atLeast(97, 99, "%")));
    }
    for (String name : List.of("fork-pool", "parallel-runtime")) {
      rows.add(saturated(results, name, Target.atLeast(93, 97, "%")));
    }
    String others =
        Stream.of("thread-pool", "virtual-threads", "fork-pool", "parallel-runtime")
            .map(name -> name + " " + Row.number(lightMedian(results, name)) + " ms")
            .collect(joining("; "));
    rows.add(
        Target.atMost(4.3, 4.1, " ms")
            .judge(
                "1+2+1 at 20% load, median, `reactor`", lightMedian(results, "reactor"), others));

    rows.add(Target.atMost(130, 90, " s").judge("`run`", run.seconds(), run.repeats()));
    return rows;
  }

  static List<Row> servers(Workspace workspace) throws IOException {
    Results results = workspace.runScenario("empty", EMPTY + "rounds: " + Benchmark.ROUNDS);
    return List.of(
        versus(results, "reactor", "netty", Target.atLeast(0.9, 1, "× Netty")),
        versus(results, "virtual-threads", "tomcat-virtual", Target.atLeast(2, 3, "× Tomcat")),
        versus(results, "thread-pool", "tomcat", Target.none("× Tomcat")));
  }

  /** Compares the capacity that the search finds with that of an M/D/1 queue. */
  static List<Row> capacity(Workspace workspace) throws IOException {
    String scenario =
        "contenders: [{model: thread-pool, threads: 1}]\nload: {users: 4, duration: 2s}\n";
    Results results =
        workspace.runScenario(
            "capacity", REQUEST + scenario + "capacity: {p99: " + TARGET_MS + "ms}");
    double serviceMs =
        1e3 / mean(results, m -> m.load() instanceof Load.Users, Measurement::throughputRps);
    double found = mean(results, _ -> true, m -> Metric.CAPACITY.read(m, null));
    double theory = Md1.capacityRps(serviceMs, TARGET_MS, 0.99);
    double seconds = mean(results, _ -> true, RunRows::searchSeconds);
    String what = "Capacity of one blocking thread at p99 50 ms, off M/D/1 by";
    String beside =
        Row.format(
            "%s req/s in %s s of probes; theory %s at %s ms", found, seconds, theory, serviceMs);
    return List.of(
        Target.atMost(10, 10, "%").judge(what, 100 * Math.abs(found / theory - 1), beside));
  }

  private static @Nullable Double searchSeconds(Measurement m) {
    return m.capacity() == null
        ? null
        : m.capacity().probes().stream().mapToDouble(probe -> probe.seconds()).sum();
  }

  /** Compares the throughput of real frameworks with the limit that the CPU sets. */
  static List<Row> frameworks(Workspace workspace) throws IOException {
    String scenario = "contenders: " + FRAMEWORKS + "\nload: {users: 32, duration: 3s}";
    Results results = workspace.runScenario("frameworks", REQUEST + scenario);
    return FRAMEWORKS.stream()
        .map(name -> saturated(results, name, Target.atLeast(85, 95, "%")))
        .toList();
  }

  /**
   * Compares each model's throughput with the limit of a pool that is held across a remote call.
   */
  static List<Row> pools(Workspace workspace) throws IOException {
    List<String> models = Workspace.models();
    Results results =
        workspace.runScenario(
            "pools",
            """
      server: {cores: 1}
      rounds: 1
      backend: {pool: 3}
      backends: {pay: {}}
      contenders: %s
      requests: [steps: [cpu: 100us, hold: [wait: 2ms, wait: {backend: pay, for: 26ms}, wait: 2ms]]]
      load: {users: 16, duration: 2s}
      """
                .formatted(models));
    // Three connections that are each held for 30 ms allow 100 requests a second.
    ToDoubleFunction<String> percent =
        name -> mean(results, m -> m.contender().equals(name), Measurement::throughputRps);
    String worst =
        Collections.max(
            models,
            Comparator.comparingDouble(name -> Math.abs(percent.applyAsDouble(name) - 100)));
    return List.of(
        Target.atMost(3, 1, "%")
            .judge(
                "A held pool, off pool ÷ time held by, on the worst of "
                    + models.size()
                    + " models",
                Math.abs(percent.applyAsDouble(worst) - 100),
                worst));
  }

  private static Row saturated(Results results, String name, Target target) {
    Predicate<Measurement> which =
        m -> m.contender().equals(name) && m.load() instanceof Load.Users;
    double perCore =
        mean(results, which, Measurement::throughputRps)
            / mean(results, which, Measurement::serverCores);
    return target.judge(
        "1+2+1 saturated, share of 500 req/s per core, `" + name + "`", 100 * perCore / 500, "");
  }

  private static double lightMedian(Results results, String name) {
    return mean(
        results,
        m -> m.contender().equals(name) && Objects.equals(m.load().fields().percent(), 20.0),
        m -> m.latencyMs() == null ? null : m.latencyMs().p50());
  }

  private static Row versus(Results results, String ours, String peer, Target target) {
    double own = 1e3 / cpuMicros(results, ours);
    double theirs = 1e3 / cpuMicros(results, peer);
    return target.judge(
        "Empty requests per server CPU-second, `" + ours + "`",
        own / theirs,
        Row.format("%s %sk; %s %sk", ours, own, peer, theirs));
  }

  static double cpuMicros(Results results, String name) {
    return mean(
        results, m -> m.contender().equals(name), m -> Metric.CPU_PER_REQUEST.read(m, null));
  }

  /** Averages the valid measurements that have the figure. Returns NaN if there are none. */
  static double mean(
      Results results,
      Predicate<Measurement> which,
      Function<Measurement, @Nullable Number> figure) {
    return results.measurements().stream()
        .filter(which.and(Measurement::valid))
        .map(figure)
        .filter(Objects::nonNull)
        .mapToDouble(Number::doubleValue)
        .average()
        .orElse(Double.NaN);
  }
}
