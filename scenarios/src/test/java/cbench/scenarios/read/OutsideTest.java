package cbench.scenarios.read;

import static cbench.scenarios.read.Samples.SCENARIOS;
import static cbench.scenarios.read.Samples.edited;
import static cbench.scenarios.read.Samples.read;
import static cbench.scenarios.read.Samples.refusal;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import cbench.scenarios.Contender;
import cbench.scenarios.Http;
import cbench.scenarios.Overrides;
import cbench.scenarios.RequestKind;
import cbench.scenarios.Scenario;
import cbench.scenarios.Template;
import cbench.scenarios.Variant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutsideTest {
  static final String SITE =
      """
      contenders:
        - name: mine
          command: [bin/app, "--port=${port}", "", " a  b ", null, 010]
          build: mvn -q  package
          before: [sh, -c, 'rm -f "$${DB}"']
          ready: /health
          env: {ADDRESS: ":${port} ", TOKEN: "${env:TOKEN}"}
          jvm: -Xmx1g
        - {url: "HTTPS://localhost:8443/café/"}
      requests:
        - {name: home, http: /}
        - name: order
          http: {path: /orders, status: 201, headers: {X-Key: k}, body: " {}\\r\\n"}
      load: {rate: 100}
      expect:
        - {claim: c, contender: mine, request: order, metric: latency_ms.p90, at-most: 9}
      """;

  @Test
  void everyKeyReachesItsField() {
    Scenario site = read(SITE);
    var mine =
        new Contender.Command(
            "mine",
            List.of("bin/app", "--port=${port}", "", " a  b ", "null", "010"),
            List.of("mvn", "-q", "package"),
            List.of("sh", "-c", "rm -f \"${DB}\""),
            List.of(),
            List.of(),
            Map.of("ADDRESS", ":${port} ", "TOKEN", "hunter2"),
            "/health",
            List.of("-Xmx1g"),
            null);
    String url = "https://localhost:8443/caf%C3%A9";

    String host = "localhost:8443";
    assertThat(site.variants().getFirst().contenders())
        .containsExactly(mine, new Contender.Url(host, url, null));
    assertThat(site.variants().getFirst().requests())
        .extracting(RequestKind::http)
        .containsExactly(
            new Http("GET", "/", Map.of(), null, null),
            new Http("POST", "/orders", Map.of("X-Key", "k"), " {}\r\n", 201));
    assertThat(SCENARIOS.fromSource(Samples.throughJson(site), Overrides.NONE)).isEqualTo(site);
  }

  @Test
  void theFolderIsThatOfTheFile(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("site.yaml"), SITE);
    String relative = Path.of("").toAbsolutePath().relativize(file).toString();
    Scenario site = SCENARIOS.load(relative, Overrides.NONE);
    assertThat(site.folder()).isEqualTo(folder);
    assertThat(SCENARIOS.quick(site, 1, Duration.ofSeconds(1)).folder()).isEqualTo(folder);
    assertThat(SCENARIOS.fromSource(site.source(), Overrides.NONE).folder()).isNull();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /a b?q=é😀        | /a%20b?q=%C3%A9%F0%9F%98%80
          /a%20b?x=%c3%a9   | /a%20b?x=%c3%a9
          /100%?a[]=#1&b=+$ | /100%25?a%5B%5D=%231&b=+$
          """)
  void aPathIsEncodedOnce(String written, String sent) {
    assertThat(order(read(edited(SITE, "/orders", "'" + written + "'"))).path().written())
        .isEqualTo(sent);
  }

  @Test
  void aCommandPastedFromAWebPageIsSplitToo() {
    Scenario site = read(edited(SITE, "mvn -q", "mvn\u00a0-q"));
    assertThat(mine(site.variants().getFirst()).build()).containsExactly("mvn", "-q", "package");
  }

  @Test
  void aLongBodyIsKept() {
    String body = "é ".repeat(300_000);
    assertThat(order(read(edited(SITE, " {}\\r\\n", body))).body().written()).isEqualTo(body);
  }

  @Test
  void aValueFromTheEnvironmentStaysTextAndOutOfTheSource() {
    String odd = Samples.ENVIRONMENT.get("ODD");
    Scenario site =
        read(edited(SITE, "mvn -q  package", "make ${env:ODD} all", " {}\\r\\n", "${env:ODD}"));
    assertThat(mine(site.variants().getFirst()).build()).containsExactly("make", odd, "all");
    assertThat(order(site).body().parts()).containsExactly(new Template.Secret("ODD", odd));
    assertThat(site.secrets()).isEqualTo(Map.of("ODD", odd, "TOKEN", "hunter2"));
    assertThat(site.source().toString()).contains("${env:TOKEN}").doesNotContain("hunter2", "#b");
  }

  @Test
  void aVariableCanHoldACommandOrNameASecret() {
    String yaml =
        """
        vary: {run: [bin/a -x, "bin/b ${env:TOKEN} ${port}"]}
        contenders: [command: "${run}", url: "http://${env:HOST}"]
        requests: {steps: []}
        load: {rate: 1}
        """;
    Scenario scenario = read(yaml);
    assertThat(scenario.variants())
        .extracting(variant -> mine(variant).command())
        .containsExactly(List.of("bin/a", "-x"), List.of("bin/b", "hunter2", "${port}"));
    assertThat(Samples.names(scenario)).containsExactly("a", "url");
    assertThat(scenario.variants().getLast().variables().toString()).doesNotContain("hunter2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          contenders.mine.command.0=bin/b    | bin/app | bin/b
          contenders.mine.env.ADDRESS=""     | ":${port} " | ""
          contenders.mine.build=make all     | mvn -q  package | make all
          requests.home.http.method=HEAD     | `http: /}` | http: {path: /, method: HEAD}}
          requests.order.http.headers.X-Key=${env:TOKEN} | X-Key: k | X-Key: "${env:TOKEN}"
          """)
  void aSetEqualsTheEditedFile(String set, String before, String after) {
    assertThat(read(SITE.getBytes(UTF_8), new Overrides(List.of(set), List.of())))
        .isEqualTo(read(edited(SITE, before, after)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          -q  package  | clean && mvn     |  4 | shell syntax '&', but no shell runs it; list its
          mvn -q       | A=1 mvn          |  4 | shell syntax 'A='
          -q  package  | -Dp=${port}      |  4 | known only in a contender's 'command' and 'env'
          =${port}     | =$${port}        |  3 | always stands for the port
          $${DB}       | ${DB}            |  5 | $${ for a plain ${
          bin/app      | ""               |  3 | the first word
          010          | "\\0"            |  3 | U+0000
          /health      | health           |  6 | 'health' is not a path
          ready:       | redy:            |  6 | did you mean 'ready'
          ADDRESS      | PORT             |  7 | sets this variable itself
          ADDRESS      | A=B              |  7 | a variable's name
          env:TOKEN    | env:NOPE         |  7 | variable 'NOPE' is not set
          jvm: -Xmx1g  | url: http://a    |  8 | not both
          {url:        | {jvm: -X, url:   |  9 | this needs a 'command'
          {url:        | {uri:            |  9 | no 'model', 'command' or 'url'
          HTTPS://     | ftp://           |  9 | is not a URL such as
          8443         | 84430            |  9 | is not a URL such as
          localhost    | u:hunter2@h      |  9 | Authorization header
          café/        | ?a=1             |  9 | put the query in
          `  - {url`   | `  - reactor #`  |  9 | is a model and runs 'steps'
          `http: /}`   | steps: []}       | 12 | all have 'steps', or all have 'http'
          `http: /}`   | weight: 1}       | 11 | either 'steps' or 'http'
          /orders      | "/a\\r\\nb"      | 13 | U+000D
          status: 201  | method: GET /x   | 13 | is not a method
          status: 201  | method: PUT.     | 13 | is not a method
          status: 201  | status: 99       | 13 | give 200 to 599
          X-Key: k     | X-Key: "a\\nb"   | 13 | U+000A
          X-Key: k     | "a: b": c        | 13 | not a header's name
          X-Key: k     | a: 1, A: 2       | 13 | this header is repeated
          X-Key: k     | Vary: a, b       | 13 | 'b' is not 'key: value'
          X-Key        | Content-length   | 13 | frames the body itself
          " {}\\r\\n"  | {"id": 1}        | 13 | put the text in quotes
          rate: 100    | rate: 50%        | 14 | an 'http' request is unknown
          request: order, metric: latency_ms.p90, at-most: 9 | metric: share_of_limit, at-most: 1 | 16 | cannot be known
          mine, request: order, metric: latency_ms.p90 | localhost:8443, metric: threads | 16 | not measured for a 'url'
          """)
  void namesTheLineAndTheCause(String good, String bad, int line, String cause) {
    refusal(edited(SITE, good, bad))
        .startsWith("s.yaml:" + line + ": ")
        .contains(cause)
        .doesNotContain("hunter2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          name: mine  | name: "${env:TOKEN}"
          /health     | ${env:TOKEN}
          -Xmx1g      | ${env:TOKEN}
          HTTPS://    | ${env:TOKEN}
          status: 201 | status: "${env:RATE}"
          rate: 100   | rate: "${env:TOKEN}%"
          rate: 100   | rate: 1, duration: "${env:TOKEN}"
          rate: 100   | rate: 1, arrivals: "${env:TOKEN}"
          rate: 100   | rate: [1, "${env:RATE}"]
          claim: c    | claim: "${env:TOKEN}"
          contender: mine | contender: "${env:TOKEN}"
          """)
  void anErrorShowsTheVariableAndNeverItsValue(String good, String bad) {
    refusal(edited(SITE, good, bad)).contains("${env:").doesNotContain("hunter2", "731");
  }

  @Test
  void theEnvironmentCannotAddAHeader() {
    refusal(edited(SITE, "X-Key: k", "X-Key: '${env:LINES}'")).contains("U+000D");
  }

  @ParameterizedTest
  @CsvSource({
    "url: 'http://localhost', cpu: 1ms, only 'http' requests",
    "command: app, sql: select 1, cannot run the 'sql' step",
    "command: app, call: a.B, cannot run the 'call' step"
  })
  void refusesStepsThatTheServerCannotBeSent(String contender, String step, String cause) {
    refusal(
            "{contenders: [%s], requests: {steps: [%s]}, load: {rate: 1}}"
                .formatted(contender, step))
        .contains(cause);
  }

  private static Contender.Command mine(Variant variant) {
    return (Contender.Command) variant.contenders().getFirst();
  }

  private static Http order(Scenario scenario) {
    return scenario.variants().getFirst().requests().getLast().http();
  }
}
