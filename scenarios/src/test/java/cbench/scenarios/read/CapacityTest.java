package cbench.scenarios.read;

import static cbench.scenarios.read.Samples.SCENARIOS;
import static cbench.scenarios.read.Samples.edited;
import static cbench.scenarios.read.Samples.read;
import static cbench.scenarios.read.Samples.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import cbench.results.LatencyTarget;
import cbench.results.Load;
import cbench.scenarios.Overrides;
import cbench.scenarios.Scenario;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CapacityTest {
  private static final Load SEARCH = new Load.CapacitySearch();

  static final String SIZING =
      """
      contenders: [reactor, thread-pool]
      requests:
        - {name: page, weight: 97, steps: [cpu: 1ms, wait: 2ms]}
        - {name: export, weight: 3, steps: [wait: 3ms]}
      capacity: {p99: 50ms, wanted: 5000}
      expect:
        - {claim: a, contender: reactor, metric: capacity_rps, over: {contender: thread-pool}, at-least: 1}
        - {claim: b, contender: reactor, metric: latency_ms.p50, at-most: 9}
      """;

  @Test
  void needsNoLoad() {
    Scenario sizing = read(SIZING);
    assertThat(sizing.capacity()).isEqualTo(new LatencyTarget("latency_ms.p99", 50, 5000.0));
    assertThat(sizing.variants().getFirst().load().points()).containsExactly(SEARCH);
    for (Scenario form : List.of(sizing, SCENARIOS.quick(sizing, 1, Duration.ofMillis(200)))) {
      assertThat(SCENARIOS.fromSource(Samples.throughJson(form), Overrides.NONE)).isEqualTo(form);
    }
  }

  @Test
  void comesLastAndOnlyItsOwnMetricSelectsIt() {
    Scenario sizing = read(SIZING + "load: {rate: 10%}");
    var steady = new Load.Rate(0.1 * (1e9 / 970_000), 10.0);
    assertThat(sizing.variants().getFirst().load().points()).containsExactly(steady, SEARCH);
    assertThat(sizing.claims())
        .extracting(claim -> claim.subject().load())
        .containsExactly(SEARCH, steady);
    assertThat(sizing.claims().getFirst().over().load()).isEqualTo(SEARCH);
  }

  /** Exports are 3% of the requests, so p99 is lost when over a third of them are late. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          wait: 49ms                           | wait: 49ms, cpu: 1ms
          parallel: [wait: 30ms, wait: 30ms]   | parallel: [[wait: 30ms, wait: 30ms]]
          wait: {exponential: 44ms}            | wait: {exponential: 44ms}, pin: 5ms
          wait: {uniform: [0, 74ms]}           | wait: {uniform: [0, 80ms]}
          wait: {lognormal: {p50: 30ms, p99: 400ms}} | wait: {lognormal: {p50: 40ms, p99: 400ms}}
          """)
  void refusesOnlyATargetThatTheStepsRuleOut(String possible, String impossible) {
    assertThat(read(edited(SIZING, "wait: 3ms", possible)).capacity()).isNotNull();
    refusal(edited(SIZING, "wait: 3ms", impossible)).startsWith("s.yaml:5: p99: no rate can meet");
  }

  @Test
  void rareErrorsLeaveRoomForASearch() {
    assertThat(read(SIZING + "backend: {errors: 0.01%}").capacity()).isNotNull();
    refusal(SIZING + "backend: {errors: 0.1%}").contains("injected 'errors' fail 0.1%");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          wanted: 5000 | p50: 9ms     | 5 | exactly one of p50, p90, p95, p99, p999
          p99: 50ms    | p98: 50ms    | 5 | unknown key 'p98'
          50ms         | 50           | 5 | needs a unit
          50ms         | 10s          | 5 | not below 'timeout'
          50ms         | "${slo}"     | 5 | can't use a 'vary' variable
          5000         | 0            | 5 | more than 0
          expect:      | backend: {stall: {at: 1s, for: 1s}}\\nexpect: | 5 | would decide each probe
          capacity: {p99: 50ms, wanted: 5000} | load: {rate: 9} | 7 | capacity_rps needs 'capacity'
          """)
  void namesTheLineAndTheCause(String good, String bad, int line, String cause) {
    refusal(edited(SIZING, good, bad.translateEscapes()))
        .startsWith("s.yaml:" + line + ": ")
        .contains(cause);
  }
}
