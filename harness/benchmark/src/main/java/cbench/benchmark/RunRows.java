package cbench.benchmark;

import static java.util.stream.Collectors.joining;

import cbench.results.Measurement;
import cbench.results.Results;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code cbench run} itself finds. */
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

  private RunRows() {}

  static List<Row> baseline(Site site) throws IOException {
    Site.Run run = site.run("baseline", "baseline");
    Results results = run.results();
    var rows = new ArrayList<Row>();
    rows.add(
        Target.atMost(25, 10, " µs")
            .judge(
                "Backend's median lateness",
                mean(results, _ -> true, m -> m.harness().backendLateP50Us()),
                ""));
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

    rows.add(Target.atMost(240, 120, " s").judge("`run`", run.seconds(), run.repeats()));
    return rows;
  }

  static List<Row> servers(Site site) throws IOException {
    Path scenario =
        Files.writeString(
            site.folder().resolve("empty.yaml"), EMPTY + "rounds: " + Benchmark.ROUNDS);
    Results results = site.run("empty", scenario.toString()).results();
    return List.of(
        versus(results, "reactor", "netty", Target.atLeast(0.9, 1, "× Netty")),
        versus(results, "virtual-threads", "tomcat-virtual", Target.atLeast(2, 3, "× Tomcat")),
        versus(results, "thread-pool", "tomcat", Target.atLeast(1.5, 2, "× Tomcat")));
  }

  static Row saturated(Results results, String name, Target target) {
    Predicate<Measurement> which =
        m -> m.contender().equals(name) && m.load().fields().users() != null;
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
    double own = thousandsPerCpuSecond(results, ours);
    double theirs = thousandsPerCpuSecond(results, peer);
    return target.judge(
        "Empty requests per server CPU-second, `" + ours + "`",
        own / theirs,
        "%s %sk; %s %sk".formatted(ours, Row.number(own), peer, Row.number(theirs)));
  }

  private static double thousandsPerCpuSecond(Results results, String name) {
    return 1e3
        / mean(
            results,
            m -> m.contender().equals(name),
            m -> m.cpu() == null ? null : m.cpu().perRequestUs());
  }

  /** Over the valid measurements that have the figure; not a number if there are none. */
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
