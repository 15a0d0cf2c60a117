package cbench.benchmark;

import cbench.results.Measurement;
import cbench.results.Results;
import cbench.results.metrics.Metric;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;

/** The capacity search against theory, and the real frameworks against the CPU limit. */
final class ArchitectRows {
  private static final double TARGET_MS = 50;
  private static final String REQUEST =
      "server: {cores: 1}\nrequests: [{name: request, steps: [cpu: 1ms, wait: 2ms, cpu: 1ms]}]\n";
  private static final List<String> FRAMEWORKS =
      List.of("spring-mvc", "spring-webflux", "node", "php-fpm");

  private ArchitectRows() {}

  static List<Row> capacity(Site site) throws IOException {
    Results results =
        run(
            site,
            "capacity",
            "contenders: [{model: thread-pool, threads: 1}]\nload: {users: 4, duration: 2s}\ncapacity: {p99: "
                + TARGET_MS
                + "ms}");
    double serviceMs =
        1e3
            / RunRows.mean(
                results, m -> m.load().fields().users() != null, Measurement::throughputRps);
    double found = RunRows.mean(results, _ -> true, m -> Metric.CAPACITY.read(m, null));
    double theory = Md1.capacityRps(serviceMs, TARGET_MS, 0.99);
    double seconds =
        RunRows.mean(
            results,
            _ -> true,
            m ->
                m.capacity() == null
                    ? null
                    : m.capacity().probes().stream().mapToDouble(probe -> probe.seconds()).sum());
    return List.of(
        Target.atMost(10, 10, "%")
            .judge(
                "Capacity of one blocking thread at p99 50 ms, off M/D/1 by",
                100 * Math.abs(found / theory - 1),
                "%s req/s in %s s of probes; theory %s at %s ms"
                    .formatted(
                        Row.number(found),
                        Row.number(seconds),
                        Row.number(theory),
                        Row.number(serviceMs))));
  }

  static List<Row> frameworks(Site site) throws IOException {
    Results results =
        run(site, "frameworks", "contenders: " + FRAMEWORKS + "\nload: {users: 32, duration: 3s}");
    return FRAMEWORKS.stream()
        .map(name -> RunRows.saturated(results, name, Target.atLeast(85, 85, "%")))
        .toList();
  }

  private static Results run(Site site, String name, String scenario) throws IOException {
    return site.run(
            name,
            Files.writeString(site.folder().resolve(name + ".yaml"), REQUEST + scenario + "\n")
                .toString())
        .results();
  }
}
