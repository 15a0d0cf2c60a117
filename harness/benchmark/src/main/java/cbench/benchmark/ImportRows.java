package cbench.benchmark;

import static java.util.stream.Collectors.joining;

import cbench.harness.CannotMeasure;
import cbench.harness.os.ProcFiles;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Times {@code cbench import} on a million spans of OTLP JSON. */
final class ImportRows {
  private static final int SPANS = 1_000_000;
  private static final int SPANS_A_LINE = 500;
  private static final int SPANS_A_TRACE = 5;

  private static final String SPAN =
      """
      {"traceId":"%032x","spanId":"%016x","parentSpanId":"%s","name":"%s","kind":%d,\
      "startTimeUnixNano":"%d","endTimeUnixNano":"%d","attributes":[%s],"status":{}}""";

  private ImportRows() {}

  static List<Row> measure(Workspace workspace) throws IOException {
    Path file = workspace.folder().resolve("traces.json");
    write(file);
    long start = System.nanoTime();
    Process process =
        Workspace.start(
            workspace.cbench("import", file.toString(), "--cpu-per-request", "1ms"),
            workspace.folder().resolve("imported.yaml"));
    double peakMb = 0;
    while (process.isAlive()) {
      // The launcher replaces itself with the JVM, which keeps its process id.
      peakMb =
          Math.max(
              peakMb, ProcFiles.value("/proc/" + process.pid() + "/status", "VmHWM:") * 1024 / 1e6);
      Benchmark.pause(Duration.ofMillis(20));
    }
    double seconds = (System.nanoTime() - start) / 1e9;
    if (process.exitValue() != 0) {
      throw new CannotMeasure("cbench import ended with " + process.exitValue());
    }
    String size = Row.format("%s MB of OTLP JSON", Files.size(file) / 1e6);
    Files.delete(file);
    return List.of(
        Target.atMost(30, 10, " s").judge("`import` of a million spans", seconds, size),
        Target.atMost(1000, 1000, " MB").judge("Its peak memory", peakMb, ""));
  }

  private static void write(Path file) throws IOException {
    var random = new SplittableRandom(1);
    try (Writer out = Files.newBufferedWriter(file)) {
      for (int trace = 0; trace < SPANS / SPANS_A_TRACE; ) {
        var spans = new ArrayList<String>();
        while (spans.size() < SPANS_A_LINE) {
          spans.addAll(trace(trace++, random));
        }
        out.write(
            "{\"resourceSpans\":[{\"resource\":{\"attributes\":[%s]},\"scopeSpans\":[{\"spans\":[%s]}]}]}\n"
                .formatted(attributes("service.name", "shop"), String.join(",", spans)));
      }
    }
  }

  private static List<String> trace(int number, SplittableRandom random) {
    long trace = random.nextLong();
    long root = random.nextLong();
    long began = 1_800_000_000_000_000_000L + number * 1_000_000L;
    long now = began;
    var spans = new ArrayList<String>();
    for (int call = 1; call < SPANS_A_TRACE; call++) {
      long from = now + random.nextLong(100_000, 500_000);
      now = from + (long) (2e6 * random.nextExponential());
      spans.add(
          SPAN.formatted(
              trace,
              random.nextLong(),
              "%016x".formatted(root),
              "SELECT shop.table_" + (char) ('a' + random.nextInt(4)),
              3,
              from,
              now,
              attributes(
                  "db.system",
                  "postgresql",
                  "db.statement",
                  "select * from orders where id = " + random.nextInt(),
                  "db.name",
                  "shop",
                  "server.address",
                  "db",
                  "thread.name",
                  "worker-" + call)));
    }
    spans.add(
        SPAN.formatted(
            trace,
            root,
            "",
            "GET",
            2,
            began,
            now + 200_000,
            attributes(
                "http.request.method",
                "GET",
                "url.path",
                "/part" + random.nextInt(20) + "/" + random.nextInt(1_000_000),
                "http.response.status_code",
                "200",
                "user_agent.original",
                "Mozilla/5.0 (X11; Linux x86_64)")));
    return spans;
  }

  private static String attributes(String... pairs) {
    return IntStream.range(0, pairs.length / 2)
        .mapToObj(
            i ->
                "{\"key\":\"%s\",\"value\":{\"stringValue\":\"%s\"}}"
                    .formatted(pairs[2 * i], pairs[2 * i + 1]))
        .collect(joining(","));
  }
}
