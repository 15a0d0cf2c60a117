package cbench.scenarios.read;

import static cbench.scenarios.read.Samples.SCENARIOS;
import static cbench.scenarios.read.Samples.edited;
import static cbench.scenarios.read.Samples.read;
import static cbench.scenarios.read.Samples.refusal;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import cbench.api.Step.Kind;
import cbench.results.Load;
import cbench.results.Load.Phase;
import cbench.scenarios.BackendSpec;
import cbench.scenarios.BackendSpec.Stall;
import cbench.scenarios.Dependencies;
import cbench.scenarios.LoadPlan;
import cbench.scenarios.Overrides;
import cbench.scenarios.RequestKind;
import cbench.scenarios.Scenario;
import cbench.scenarios.Variant;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Backends, statements and calls, and the phases and stalls that a scenario plans. */
class DependenciesTest {
  private static final long MS = 1_000_000;

  static final String ORDERS =
      """
      backend: {connections: 9, errors: 0.001, setup: create table t (a int)}
      backends:
        users: {}
        pay: {connections: 20, errors: 2%, stall: {at: 6s, for: 1s}}
      contenders: [reactor]
      requests:
        - name: order
          steps: [wait: 5ms, wait: {backend: Pay, for: {exponential: 30ms}}, sql: select 1]
        - name: page
          steps: [block: {backend: users, for: 1ms}, sql: select 2, sql: select 1, call: a.B$C]
      load:
        rate: 50
        phases: [{rate: 100, for: 5s}, {rate: 500, for: 1s}, {rate: 0, for: 2s}]
      expect:
        - {claim: a, at: phases, metric: latency_ms.p99, at-most: 1s}
        - {claim: b, metric: recovery_s, at-most: 500ms}
      """;

  @Test
  void stepsReferToTheirDependencies() {
    Variant variant = read(ORDERS).variants().getFirst();
    assertThat(variant.dependencies())
        .isEqualTo(
            new Dependencies(
                List.of(
                    new BackendSpec("backend", 9, 0.001, null),
                    new BackendSpec("users", null, 0, null),
                    new BackendSpec("pay", 20, 0.02, new Stall(6000 * MS, 1000 * MS))),
                null,
                List.of("create table t (a int)"),
                List.of("select 1", "select 2"),
                List.of("a.B$C"),
                List.of(),
                List.of()));
    assertThat(variant.requests())
        .flatExtracting(RequestKind::steps)
        .extracting(step -> step.kind().key() + step.index() + " " + step.amount().mean() / MS)
        .containsExactly(
            "wait0 5.0",
            "wait2 30.0",
            "sql0 0.0",
            "block1 1.0",
            "sql1 0.0",
            "sql0 0.0",
            "call0 0.0");
    assertThat(variant.requests().getLast().uses(Kind.CALL)).isTrue();
  }

  @Test
  void phasesAreOnePointThatClaimsCanSelect() {
    Scenario orders = read(ORDERS);
    var phases = new Load.Phases(List.of(phase(100, 5000), phase(500, 1000), phase(0, 2000)));
    LoadPlan load = orders.variants().getFirst().load();
    assertThat(load.points()).containsExactly(rate(50), phases);

    assertThat(orders.claims()).extracting(e -> e.subject().load()).containsOnly(phases);
    assertThat(orders.claims().getLast().atMost()).isEqualTo(0.5);
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgresql", "postgres", "jdbc:postgresql"})
  void aDatabaseUrlHasOneSpelling(String scheme) {
    String rest = "://u:p%40@localhost:5433/shop?sslmode=disable";
    String yaml =
        edited(ORDERS, "setup: create table t (a int)", "postgres: '" + scheme + rest + "'");
    assertThat(read(yaml).variants().getFirst().dependencies().postgres())
        .isEqualTo("postgresql" + rest);
  }

  @Test
  void aQuickRunShrinksEachVariantInProportion() {
    String yaml =
        edited(
            ORDERS,
            "for: 2s",
            "for: '${t}'",
            "claim: a",
            "claim: '${t}'",
            "claim: b",
            "claim: 'b ${t}'");
    Scenario small =
        SCENARIOS.quick(read("vary: {t: [2s, 10s]}\n" + yaml), 1, Duration.ofMillis(200));
    assertThat(small.variants())
        .extracting(variant -> variant.load().points().getLast().fields().phases())
        .containsExactly(
            List.of(phase(100, 500), phase(500, 100), phase(0, 200)),
            List.of(phase(100, 250), phase(500, 50), phase(0, 500)));
    assertThat(small.variants())
        .extracting(DependenciesTest::stall)
        .containsExactly(new Stall(600 * MS, 100 * MS), new Stall(300 * MS, 50 * MS));
    assertThat(SCENARIOS.fromSource(Samples.throughJson(small), Overrides.NONE)).isEqualTo(small);
  }

  @Test
  void withoutPhasesAStallShrinksWithTheWindow() {
    Scenario steady = set("load.phases=", "load.duration=10s", "expect.0=");
    assertThat(steady.claims().getFirst().subject().load()).isEqualTo(rate(50));
    assertThat(stall(SCENARIOS.quick(steady, 1, Duration.ofSeconds(1)).variants().getFirst()))
        .isEqualTo(new Stall(600 * MS, 100 * MS));
  }

  @Test
  void aVariableCanChooseTheBackendAndTurnAStallOff() {
    String yaml =
        """
        vary: {to: [a, b], out: [0s, 1s]}
        backends: {a: {}, b: {stall: {at: 1s, for: "${out}"}}}
        contenders: reactor
        requests: {steps: {wait: {backend: "${to}", for: 1ms}}}
        load: {rate: 1}
        """;
    assertThat(read(yaml).variants())
        .extracting(
            v -> v.requests().getFirst().steps().getFirst().index() + " " + (stall(v) != null))
        .containsExactly("1 false", "1 true", "2 false", "2 true");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          backends.users.connections=3   | users: {} | users: {connections: 3}
          backends.pay.stall.at=2500ms   | at: 6s    | at: 2500ms
          load.phases.1.rate=900         | 500,      | 900,
          requests.page.steps.0.block.for=2ms | for: 1ms | for: 2ms
          """)
  void aSetEqualsTheEditedFile(String set, String before, String after) {
    assertThat(set(set, "load.duration=1s").source())
        .isEqualTo(
            read(edited(ORDERS, before, after, "expect:", "  duration: 1s\nexpect:")).source());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          errors: 2%     | errors: 2       |  4 | '2' is out of range; give 0% to 100%
          errors: 2%     | errors: 1       |  4 | '1' is out of range
          errors: 2%     | setup: x        |  4 | valid: connections, pool, pool-timeout
          at: 6s         | at: 8s          |  4 | '8s' is after every window
          `at: 6s, `     | ``              |  4 | 'at' is missing
          users: {}      | Backend: {}     |  3 | this name is taken
          backend: users | backend: pay    |  3 | no step calls this backend
          backend: Pay   | backend: pya    |  8 | (did you mean 'pay'?); valid: backend, users, pay
          `, for: 1ms`   | ``              | 10 | 'for' is missing
          block:         | pin:            | 10 | unknown key 'backend'
          wait: 5ms      | cpu: 5ms        |  1 | act on 'wait' and 'block' steps
          select 2       | ""              | 10 | the statement is empty
          a.B$C          | a/B.java        | 10 | is not a class name
          connections: 9 | postgres: "postgresql://localhost/db" | 1 | only on the private server
          connections: 9 | postgres: "mysql://u:hunter2@h"       | 1 | give 'private' or
          rate: 500      | rate: 90%       | 13 | a 'sql' step is unknown
          for: 5s        | for: 24h        | 13 | limit of 24 h
          `100, for: 5s}, {rate: 500` | 0  | 13 | no phase sends anything
          rate: 500      | rate: 400       | 15 | at most 900;
          at: phases     | at: capacity    | 15 | 'capacity' is not measured here; valid: rate: 50, phases
          at: phases     | at: {phases: 1} | 15 | valid: true
          claim: b       | claim: b, at: {rate: 50} | 16 | recovery_s needs
          """)
  void namesTheLineAndTheCause(String good, String bad, int line, String cause) {
    refusal(edited(ORDERS, good, bad))
        .startsWith("s.yaml:" + line + ": ")
        .contains(cause)
        .doesNotContain("hunter2");
  }

  @Test
  void aDatabaseThatNoStepQueriesIsRefused() {
    refusal(edited(ORDERS, "sql: select ", "call: a.B")).startsWith("s.yaml:1: setup: only 'sql'");
  }

  private static Scenario set(String... sets) {
    return read(ORDERS.getBytes(UTF_8), new Overrides(List.of(sets), List.of()));
  }

  private static Stall stall(Variant variant) {
    return variant.dependencies().backends().getLast().stall();
  }

  private static Load rate(double rate) {
    return new Load.Rate(rate);
  }

  private static Phase phase(double rate, long millis) {
    return new Phase(rate, millis / 1e3);
  }
}
