package cbench.harness.importing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import cbench.harness.BadUsage;
import cbench.harness.plan.Forecast;
import cbench.harness.plan.Plans;
import cbench.harness.traces.Recording;
import cbench.harness.work.Demand;
import cbench.scenarios.BackendSpec;
import cbench.scenarios.RequestKind;
import cbench.scenarios.Variant;
import cbench.scenarios.Workload;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ImportTest {
  private static final long EPOCH_MICROS = 1_800_000_000_000_000L;

  /** A span whose times are in milliseconds, with its attributes as keys and values in turn. */
  private record Made(
      int trace,
      int id,
      int parent,
      String service,
      String kind,
      String name,
      double from,
      double to,
      List<String> tags) {
    long start() {
      return EPOCH_MICROS + trace * 1_000_000L + Math.round(from * 1e3);
    }

    long micros() {
      return Math.round((to - from) * 1e3);
    }

    String tags(String pattern) {
      return IntStream.range(0, tags.size() / 2)
          .mapToObj(i -> pattern.formatted(tags.get(2 * i), tags.get(2 * i + 1)))
          .collect(joining(","));
    }
  }

  @TempDir private Path folder;
  private final List<Made> spans = new ArrayList<>();

  private void span(
      int trace,
      int id,
      int parent,
      String kind,
      String name,
      double from,
      double to,
      String... tags) {
    spans.add(new Made(trace, id, parent, "shop", kind, name, from, to, List.of(tags)));
  }

  /**
   * Each order takes 100 ms, of which 20 are its own, and holds a connection for 50. One in four
   * also misses a cache.
   */
  private void orders() {
    for (int t = 1; t <= 8; t++) {
      span(
          t,
          1,
          0,
          "server",
          "POST",
          0,
          100,
          t % 2 == 0 ? "http.method" : "http.request.method",
          "POST",
          t % 2 == 0 ? "http.target" : "url.path",
          "/users/alice" + t + "/orders?token=hunter2",
          "http.request.header.cookie",
          "hunter2");
      span(t, 2, 1, "internal", "OrderService.place", 1, 99);
      span(t, 3, 2, "client", "BEGIN", 10, 11, "db.system", "postgresql");
      span(
          t,
          4,
          2,
          "client",
          "INSERT orders",
          11,
          19,
          "db.system.name",
          "postgresql",
          "db.query.text",
          "insert into orders values ('hunter2')");
      span(t, 5, 2, "client", "POST", 19, 59, "server.address", "10.0.0.7");
      span(t, 6, 2, "client", "COMMIT", 59, 60, "db.system", "postgresql");
      span(t, 7, 2, "client", "GET", 60, 90, "net.peer.name", "stock");
      span(t, 8, 2, "client", "GET", 60, 70, "peer.service", "mail");
      if (t % 4 == 0) {
        span(t, 11, 2, "client", "GET", 70, 80, "peer.service", "cache");
      }
      span(t, 9, 2, "producer", "publish", 95, 300, "messaging.system", "kafka");
      // The clock of this host is a minute ahead.
      spans.add(new Made(t, 10, 5, "pay", "server", "POST", 60_000, 60_030, List.of()));
    }
  }

  private String otlp(boolean tempo) {
    Function<Integer, String> id =
        n ->
            n == 0
                ? ""
                : tempo
                    ? Base64.getEncoder()
                        .encodeToString(HexFormat.of().parseHex("%016x".formatted(n)))
                    : "%016x".formatted(n);
    List<String> kinds = List.of("", "internal", "server", "client", "producer");
    List<String> resources =
        spans.stream()
            .map(
                s ->
                    """
        {"scopeSpans":[{"spans":[{"traceId":"%s","spanId":"%s","parentSpanId":"%s","name":"%s","kind":%s,"startTimeUnixNano":"%d000","endTimeUnixNano":"%d000","attributes":[%s]}]}],\
        "resource":{"attributes":[{"key":"service.name","value":{"stringValue":"%s"}}]}}"""
                        .formatted(
                            id.apply(s.trace),
                            id.apply(s.id),
                            id.apply(s.parent),
                            s.name,
                            tempo
                                ? "\"SPAN_KIND_" + s.kind.toUpperCase(Locale.ROOT) + "\""
                                : kinds.indexOf(s.kind),
                            s.start(),
                            s.start() + s.micros(),
                            s.tags("{\"key\":\"%s\",\"value\":{\"stringValue\":\"%s\"}}"),
                            s.service))
            .toList();
    return tempo
        ? "{\"batches\":[" + String.join(",", resources) + "]}"
        : resources.stream().map(one -> "{\"resourceSpans\":[" + one + "]}\n").collect(joining());
  }

  private String jaeger() {
    return spans.stream()
        .map(
            s ->
                """
        {"traceID":"%x","spanID":"%x","operationName":"%s","references":[%s],"startTime":%d,"duration":%d,"processID":"%s","tags":[%s{"key":"span.kind","value":"%s"}]}"""
                    .formatted(
                        s.trace,
                        s.id,
                        s.name,
                        s.parent == 0
                            ? ""
                            : "{\"refType\":\"CHILD_OF\",\"spanID\":\"%016x\"}".formatted(s.parent),
                        s.start(),
                        s.micros(),
                        s.service,
                        s.tags("{\"key\":\"%s\",\"value\":\"%s\"}") + (s.tags.isEmpty() ? "" : ","),
                        s.kind))
        .collect(
            joining(
                ",",
                "{\"data\":[{\"spans\":[",
                "],\"processes\":{\"shop\":{\"serviceName\":\"shop\"},\"pay\":{\"serviceName\":\"pay\"}}}]}"));
  }

  /** The other service's span shares the id of the call. */
  private String zipkin() {
    return spans.stream()
        .map(
            s ->
                """
        {"traceId":"%x","id":"%x","parentId":"%x","shared":%b,%s"name":"%s","timestamp":%d,"duration":%d,"localEndpoint":{"serviceName":"%s"},"tags":{%s}}"""
                    .formatted(
                        s.trace,
                        s.service.equals("pay") ? s.parent : s.id,
                        s.parent,
                        s.service.equals("pay"),
                        s.kind.equals("internal")
                            ? ""
                            : "\"kind\":\"" + s.kind.toUpperCase(Locale.ROOT) + "\",",
                        s.name,
                        s.start(),
                        s.micros(),
                        s.service,
                        s.tags("\"%s\":\"%s\"")))
        .collect(joining(",", "[[", "]]"));
  }

  private Recording read(byte[]... contents) throws IOException {
    var files = new ArrayList<Path>();
    for (byte[] content : contents) {
      files.add(Files.write(folder.resolve("in-" + files.size()), content));
    }
    return Recording.of(files);
  }

  private String imported(String... texts) throws IOException {
    return TraceScenario.of(
        read(Stream.of(texts).map(text -> text.getBytes(UTF_8)).toArray(byte[][]::new)),
        "shop",
        5_000_000L);
  }

  private static byte[] gzip(String text) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  private static Variant variant(String yaml) {
    return Plans.of(yaml).scenario().variants().getFirst();
  }

  private static double millis(Variant variant, Function<Integer, Demand> demand, String backend) {
    int index =
        variant.dependencies().backends().stream().map(BackendSpec::name).toList().indexOf(backend);
    return new Forecast(variant.requests(), 20_000).meanNanos(demand.apply(index)) / 1e6;
  }

  @Test
  void theStepsKeepTheTimesOfTheTraces() throws IOException {
    orders();
    String yaml = imported(otlp(false));
    Variant variant = variant(yaml);
    assertThat(variant.requests())
        .extracting(RequestKind::name)
        .containsExactly("POST /users/{id}/orders");
    assertThat(new Workload(variant.requests()).cpuNanos()).isCloseTo(5e6, withinPercentage(4));
    assertThat(millis(variant, _ -> Demand.SERVICE, "")).isCloseTo(100, withinPercentage(1));
    assertThat(millis(variant, Demand::pool, "postgresql")).isCloseTo(50, withinPercentage(1));
    Map.of(
            "postgresql",
            10.0,
            "pay",
            40.0,
            "stock",
            30.0,
            "mail",
            10.0,
            "cache",
            2.5,
            "own-time",
            15.0)
        .forEach(
            (backend, ms) ->
                assertThat(millis(variant, Demand::backend, backend))
                    .as(backend)
                    .isCloseTo(ms, withinPercentage(3)));
    assertThat(yaml)
        .contains("8 calls that went on after the response", "8 spans of other services")
        .doesNotContain("hunter2", "alice", "10.0.0.7", "kafka");
  }

  @Test
  void everyFormatAndEveryWayOfSavingItGivesTheSameScenario() throws IOException {
    orders();
    String lines = otlp(false);
    String yaml = imported(lines);
    int middle = lines.indexOf('\n', lines.length() / 3);
    assertThat(
            List.of(
                imported(otlp(true)),
                imported(jaeger()),
                imported(zipkin()),
                imported(lines.substring(middle), lines.substring(0, middle)),
                imported("\uFEFF" + lines.replace("\n", "\r\n")),
                TraceScenario.of(read(gzip(lines)), "SHOP", 5_000_000L),
                TraceScenario.of(
                    read(("\uFEFF" + lines).getBytes(StandardCharsets.UTF_16LE)),
                    "shop",
                    5_000_000L)))
        .containsOnly(yaml);
    assertThat(imported(lines, lines))
        .contains("that had been read already")
        .endsWith(yaml.substring(yaml.indexOf("name: ")));
  }

  @Test
  void anyOrderOfCallsGivesAScenarioWithTheSameTimeOnEachBackend() throws IOException {
    var random = new SplittableRandom(3);
    var total = new double[3];
    for (int t = 1; t <= 300; t++) {
      double now = 1;
      for (int call = 2, calls = random.nextInt(30); call < calls; call++) {
        int backend = random.nextInt(3);
        double length = 1 + random.nextInt(5);
        span(
            t,
            call,
            1,
            "client",
            List.of("SELECT a", "SELECT b", "BEGIN", "COMMIT").get(random.nextInt(4)),
            now,
            now + length,
            "db.system",
            "db" + backend);
        total[backend] += length / 300;
        now += random.nextInt(4) == 0 ? 0.5 : length;
      }
      span(t, 1, 0, "server", "GET /a", 0, now + 6);
    }
    Variant variant = variant(imported(otlp(false)));
    for (int backend = 0; backend < 3; backend++) {
      assertThat(millis(variant, Demand::backend, "db" + backend))
          .isCloseTo(total[backend], withinPercentage(3));
    }
  }

  @Test
  void repeatedQueriesWithoutTagsAreOneStepOfAVaryingLength() throws IOException {
    for (int t = 1; t <= 5; t++) {
      span(t, 1, 0, "server", "GET /list", 0, 50);
      for (int query = 1; query <= t; query++) {
        span(
            t,
            1 + query,
            1,
            "client",
            "select * from item where id = " + query,
            5 * query,
            5 * query + 2);
      }
    }
    assertThat(imported(zipkin()))
        .contains(
            "- wait: {backend: database, for: {samples: [2ms, 4ms, 6ms, 8ms, 10ms]}} # 1 to 5 calls together");
  }

  @Test
  void namesFromATraceStayText() throws IOException {
    span(1, 1, 0, "server", "x", 0, 9, "http.route", "/${env:HOME}/\\\"\\n- a: [");
    span(1, 2, 1, "client", "x", 1, 2, "peer.service", "a: {b}\\n#");
    Variant variant = variant(imported(zipkin()));
    assertThat(variant.requests().getFirst().name()).isEqualTo("/_{env:HOME}/__- a: _");
    assertThat(variant.dependencies().backends()).extracting(BackendSpec::name).contains("a-b");
  }

  @Test
  void badInputIsRefusedWithItsCause() throws IOException {
    orders();
    String whole = jaeger();
    Map.of(
            whole.substring(0, 5000).getBytes(UTF_8),
            "is cut short",
            Arrays.copyOf(gzip(whole), 300),
            "gzip data ends early",
            "{\"a\": 1}".getBytes(UTF_8),
            "holds no span",
            "a,b\n1,2".getBytes(UTF_8),
            "is not in a format",
            new byte[0],
            "is empty")
        .forEach(
            (bytes, cause) ->
                assertThatThrownBy(() -> read(bytes))
                    .isInstanceOf(BadUsage.class)
                    .hasMessageContaining(cause));
    Recording recording = read(whole.getBytes(UTF_8));
    assertThatThrownBy(() -> TraceScenario.of(recording, null, 1000L))
        .hasMessageContainingAll("--service", "pay (8 requests)");
    assertThatThrownBy(() -> TraceScenario.of(recording, "shop", null))
        .hasMessageContainingAll("--cpu-per-request", "Divide");
  }

  @Test
  void anAccessLogGivesTheMixAndTheRate() throws IOException {
    var log = new StringBuilder("not a request\n");
    for (int i = 0; i < 100; i++) {
      String request =
          i < 60
              ? "GET /items/" + i + "?key=hunter2"
              : i < 80
                  ? "POST /users/ann@example.com/cart"
                  : i < 90 ? "DELETE /items/1" : "GET /admin.php";
      log.append(
          "10.0.0.7 - ann [03/Jan/2027:10:00:%02d +0100] \"%s HTTP/1.1\" %d 12 \"-\" \"curl\"\n"
              .formatted(i * 7 % 10, request, i < 90 ? 200 : 404));
    }
    String yaml = LogScenario.of(read(log.toString().getBytes(UTF_8)), null);
    assertThat(variant(yaml).requests())
        .extracting(kind -> kind.name() + " " + kind.weight())
        .containsExactly("GET /items/{id} 60.0", "POST /users/{id}/cart 20.0");
    assertThat(yaml)
        .contains(
            "rate: 10,", "1 line that held no", "10 requests that failed", "10 DELETE requests")
        .doesNotContain("hunter2", "ann", "10.0.0.7");
  }

  @Test
  void aHarFileGivesOneHostAndNoSecret() throws IOException {
    String har =
        Stream.of(
                "https://u:hunter2@shop.test/a;jsessionid=hunter2",
                "https://shop.test/reset/hunter#hunter2",
                "https://ads.test/x")
            .map(
                url ->
                    """
        {"startedDateTime":"2027-01-03T10:00:00.000+01:00","request":{"method":"GET","url":"%s","cookies":[{"name":"s","value":"hunter2"}]},"response":{"status":200}}"""
                        .formatted(url))
            .collect(joining(",", "{\"log\":{\"entries\":[", "]}}"));
    String yaml = LogScenario.of(read(har.getBytes(UTF_8)), null);
    assertThat(variant(yaml).requests())
        .extracting(RequestKind::name)
        .containsExactly("GET /a", "GET /reset/{id}");
    assertThat(yaml)
        .contains("1 request to other hosts", "http://localhost")
        .doesNotContain("hunter");
  }
}
