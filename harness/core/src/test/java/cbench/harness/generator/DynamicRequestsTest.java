package cbench.harness.generator;

import static cbench.harness.generator.ScriptedServer.OK;
import static cbench.harness.load.LoadSpecs.open;
import static cbench.harness.load.LoadSpecs.over;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import cbench.harness.dynamic.Values;
import cbench.harness.io.Transport;
import cbench.harness.load.LoadSpec;
import cbench.harness.load.LoadSpecs;
import cbench.harness.load.Tally;
import cbench.harness.work.RequestMix;
import cbench.results.metrics.Histograms;
import cbench.scenarios.DataFile;
import cbench.scenarios.Overrides;
import cbench.scenarios.Variant;
import cbench.scenarios.read.ScenarioLoader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Values, checks and flows, from a scenario's text to the bytes on a socket. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("sockets")
final class DynamicRequestsTest {
  @TempDir private Path folder;

  @Test
  void valuesAreEscapedAndFramed() throws IOException {
    Files.writeString(folder.resolve("p.csv"), "Name\n\"a/\"\"é&\"\n");
    try (var server = new ScriptedServer(call -> call.send(OK))) {
      send(
          server,
          1,
          1,
          1,
          """
          data: {p: p.csv}
          requests:
            - http: {path: '/${p.name}?q=${p.name}', headers: {X: '${p.name}'}, body: '{"a": "${p.name}", "n": ${seq}}'}
          """);
      assertThat(new String(server.requests().getFirst().getBytes(ISO_8859_1), UTF_8))
          .isEqualTo(
              "POST /a%2F%22%C3%A9%26?q=a%2F%22%C3%A9%26 HTTP/1.1\r\nHost: 127.0.0.1:"
                  + server.port()
                  + "\r\nX: a/\"é&\r\nContent-Length: 24\r\n\r\n{\"a\": \"a/\\\"é&\", \"n\": 1}");
    }
  }

  @Test
  void loopsShareTheNumbersAndRowsAndASeedGivesTheSameValuesAgain() throws IOException {
    Files.writeString(
        folder.resolve("p.csv"),
        IntStream.range(0, 60).mapToObj(i -> i + "\n").collect(joining("", "n\n", "")));
    String yaml =
        "data: {p: {file: p.csv, order: sequential}, r: p.csv}\nrequests: [http: '/${seq}/${uuid}/${p.n}/${random:-1..1}/${r.n}']";
    var runs = new ArrayList<List<String>>();
    for (long first : new long[] {1, 1, Values.BLOCK + 1}) {
      try (var server = new ScriptedServer(call -> call.send(OK))) {
        assertThat(send(server, 60, 3, first, yaml).dynamic().numbersUsed()).isEqualTo(60);
        runs.add(
            server.requests().stream().map(request -> request.split(" ", 3)[1]).sorted().toList());
      }
    }
    assertThat(runs.get(1)).isEqualTo(runs.get(0));
    List<String[]> values =
        Stream.concat(runs.get(0).stream(), runs.get(2).stream())
            .map(path -> path.split("/", -1))
            .toList();
    assertThat(values)
        .extracting(value -> value[1])
        .doesNotHaveDuplicates()
        .contains("1", "60", "10000001");
    assertThat(values)
        .extracting(value -> UUID.fromString(value[2]))
        .doesNotHaveDuplicates()
        .allMatch(id -> id.version() == 4 && id.variant() == 2);
    assertThat(values.subList(0, 60))
        .allMatch(value -> Long.parseLong(value[1]) == Long.parseLong(value[3]) + 1);
    assertThat(runs.get(2))
        .as("the next block starts in the middle")
        .anyMatch(path -> path.matches("/10000001/[^/]+/30/.*"));
    assertThat(values.stream().map(value -> value[4]).distinct())
        .containsExactlyInAnyOrder("-1", "0", "1");
    assertThat(values.stream().map(value -> value[5]).distinct()).hasSizeBetween(40, 60);
  }

  @ParameterizedTest
  @CsvSource({"keep-alive, 1", "close, 6"})
  void aFlowHasItsOwnCapturesAndCookies(String connection, int connections) throws IOException {
    ScriptedServer.Script script =
        call -> {
          int flow = call.index() / 3;
          String head = "Connection: " + connection + "\r\n";
          switch (call.index() % 3) {
            case 0 ->
                call.send(
                    response(
                        head
                            + "Location: http://shop.test/a/"
                            + flow
                            + "\r\nSet-Cookie: s=\""
                            + flow
                            + "\"; Path=/; Secure\r\nSet-Cookie: b=1; Path=/b\r\n",
                        "<i v='x y'>"));
            case 1 -> {
              Thread.sleep(30);
              call.send(response(head + "Set-Cookie: s=; Path=/; Max-Age=0\r\n", "{\"id\": 7}"));
            }
            default -> call.send(response(head, ""));
          }
        };
    try (var server = new ScriptedServer(script)) {
      Tally tally =
          send(
              server,
              2,
              1,
              1,
              """
              requests:
                - name: f
                  flow:
                    - {http: /login, capture: {next: {header: location}, v: {regex: "v='(.*)'"}, b: {cookie: b}}}
                    - {http: {path: '${next}', headers: {Cookie: own=1}}, capture: {id: $.id}}
                    - {name: last, http: '/b/${id}?v=${v}&b=${b}'}
              """);
      assertThat(server.requests())
          .extracting(
              request ->
                  request.replaceAll(" HTTP/1.1\r\nHost: \\S+", "").replace("\r\n", " ").strip())
          .containsExactly(
              "GET /login",
              "GET /a/0 Cookie: own=1; s=\"0\"",
              "GET /b/7?v=x%20y&b=1 Cookie: b=1",
              "GET /login",
              "GET /a/1 Cookie: own=1; s=\"1\"",
              "GET /b/7?v=x%20y&b=1 Cookie: b=1");
      assertThat(server.connections()).isEqualTo(connections);
      assertThat(LoadSpecs.counts(tally)).containsExactly(2, 0, 0, 0);
      assertThat(tally.responses().getFirst().totalBytes()).isEqualTo(2 * 20);
      List<Tally.FlowPart> parts = tally.dynamic().parts();
      assertThat(parts).extracting(Tally.FlowPart::label).containsExactly("f/1", "f/2", "f/last");
      assertThat(Histograms.decode(parts.get(1).requests().latency()).getMinValue())
          .isGreaterThan(29 * LoadSpecs.MS);
      assertThat(
              parts.stream()
                  .mapToDouble(part -> Histograms.decode(part.requests().latency()).getMean())
                  .sum())
          .isCloseTo(
              Histograms.decode(tally.kinds().getFirst().latency()).getMean(),
              Percentage.withPercentage(0.5));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          http: {check: {json: {$.state: placed}}} | the check of $.state failed in f/1 | expected 'placed' at $.state, found 'secret'
          http: {check: {contains: [state, sold]}} | the check of contains failed in f/1 | expected the text 'sold'
          http: {check: {min-size: 1kB}}           | the check of min-size failed in f/1 | at least 1000 bytes
          http: {status: 201}                      | status 200 in f/1                   | expected status 201
          http: /, capture: {a: $.nope}            | there was no a to capture in f/1    | {json: $.nope}
          http: /, capture: {line: $.line}         | the captured line could not be sent in f/1 | U+000A
          """)
  void aMismatchFailsTheFlowWithItsCause(String first, String cause, String example)
      throws IOException {
    var zipped = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(zipped)) {
      out.write("{\"state\": \"secret\", \"line\": \"a\\nb\"}".getBytes(UTF_8));
    }
    try (var server =
        new ScriptedServer(
            call ->
                call.send(response("Content-Encoding: gzip\r\n", zipped.toString(ISO_8859_1))))) {
      String second = first.contains("line") ? "{headers: {X: '${line}'}}" : "/";
      Tally tally =
          send(
              server,
              3,
              1,
              1,
              "requests: [{name: f, flow: [{%s}, {http: %s}]}]".formatted(first, second));
      assertThat(tally.errors()).isEqualTo(Map.of(cause, 3L));
      assertThat(tally.dynamic().examples().get(cause)).contains(example);
      assertThat(tally.dynamic().parts())
          .extracting(part -> part.requests().scheduled())
          .containsExactly(3L, 0L);
      assertThat(server.requests()).hasSize(3);
    }
  }

  @Test
  void aPartThatIsNeverAnsweredTimesTheFlowOut() throws IOException {
    try (var server = new ScriptedServer(call -> call.send(call.index() == 0 ? OK : ""))) {
      LoadSpec spec =
          open(target(server, 1, "requests: [flow: [http: /a, http: /b]]"), 1000, 1, 500);
      Tally tally = LoadSpecs.run(Transport.best(), spec);
      assertThat(LoadSpecs.counts(tally)).containsExactly(0, 0, 1, 0);
      assertThat(tally.dynamic().parts())
          .extracting(part -> part.requests().timedOut())
          .containsExactly(0L, 1L);
    }
  }

  private static String response(String headers, String body) {
    return "HTTP/1.1 200 OK\r\n" + headers + "Content-Length: " + body.length() + "\r\n\r\n" + body;
  }

  private Tally send(ScriptedServer server, int requests, int loops, long first, String yaml)
      throws IOException {
    return LoadSpecs.run(
        Transport.best(),
        over(open(target(server, first, yaml), 1000, requests, 20_000), loops, loops, loops));
  }

  private LoadSpec.Target target(ScriptedServer server, long first, String yaml)
      throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("s.yaml"), "contenders: [command: a]\nload: {rate: 1}\n" + yaml);
    Variant variant =
        new ScenarioLoader(List.of()).load(file.toString(), Overrides.NONE).variants().getFirst();
    List<DataFile> data =
        variant.dependencies().data().stream()
            .map(each -> each.withFile(folder.resolve(each.file()).toString()))
            .toList();
    return LoadSpec.Target.of(
            URI.create(server.url()), new RequestMix(variant.requests(), 1, 1, List.of()), false)
        .withValues(new Values(5, first, data, Map.of()));
  }
}
