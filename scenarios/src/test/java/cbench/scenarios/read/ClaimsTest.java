package cbench.scenarios.read;

import static cbench.scenarios.read.Samples.SHOP;
import static cbench.scenarios.read.Samples.read;
import static cbench.scenarios.read.Samples.refusal;
import static cbench.scenarios.read.Samples.shopWith;
import static org.assertj.core.api.Assertions.assertThat;

import cbench.results.Claim;
import cbench.results.Claim.Selector;
import cbench.results.Load;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClaimsTest {
  private static final String POOL = "contender: pool, at: {threads: 8, rate: 100, db: 20ms}, ";

  @Test
  void aSelectorIsResolvedInFull() {
    var page = new Selector("reactor", Map.of("db", "2ms"), new Load.Rate(100), "page");
    assertThat(read(SHOP).claims())
        .containsExactly(new Claim("Pages stay quick", "latency_ms.p90", page, null, null, 50.0));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          contender: reactor            | reactor {db=20ms} rate: 100 page
          contender: 'pool[threads=64]' | pool[threads=64] {db=20ms} rate: 100 page
          at: {threads: 64}             | pool[threads=64] {db=20ms} rate: 100 page
          at: {db: 2 ms}                | pool[threads=8] {db=2ms} rate: 100 page
          at: {users: 64}               | pool[threads=8] {db=20ms} users: 64 page
          at: {rate: 80%}, contender: pool | pool[threads=8] {db=20ms} rate: 80% page
          request: export               | pool[threads=8] {db=20ms} rate: 100 export
          request: all                  | pool[threads=8] {db=20ms} rate: 100 null
          """)
  void overInheritsWhatItOmits(String over, String resolved) {
    Selector other =
        claim(POOL + "request: page, metric: latency_ms.p50, at-most: 2, over: {" + over + "}")
            .over();
    assertThat(
            other.contender()
                + " "
                + other.variables()
                + " "
                + LoadReader.label(other.load())
                + " "
                + other.request())
        .isEqualTo(resolved);
  }

  @Test
  void aLoadPointThatFollowsAVariableFollowsItInOver() {
    String yaml =
        """
        vary: {n: [1, 9]}
        contenders: reactor
        requests: {steps: {cpu: 1ms}}
        load: {users: "${n}"}
        expect: {claim: c, at: {n: 9}, over: {at: {n: 1}}, metric: threads, at-most: 1}
        """;
    Claim claim = read(yaml).claims().getFirst();
    assertThat(
            List.of(claim.subject().load().fields().users(), claim.over().load().fields().users()))
        .containsExactly(9, 1);
  }

  @Test
  void aContendersOwnNameWinsOverAFamilys() {
    String yaml =
        """
        contenders: [reactor, {model: reactor, slice: [1ms, 2ms]}]
        requests: {steps: {cpu: 1ms}}
        load: {rate: 9}
        expect:
          {claim: c, contender: reactor, at: {slice: 2ms}, over: {contender: reactor},
           metric: threads, at-most: 1}
        """;
    Claim claim = read(yaml).claims().getFirst();
    assertThat(List.of(claim.subject().contender(), claim.over().contender()))
        .containsExactly("reactor[slice=2ms]", "reactor");
  }

  @ParameterizedTest
  @CsvSource({"cpu.per_request_us", "context_switches_per_request", "failed_pct"})
  void atRestThereIsNoFigureOfARequest(String metric) {
    refusal(withClaim("contender: zgc, at: {rate: 0, db: 2ms}, at-most: 1, metric: " + metric))
        .contains("there is no " + metric + " at rate 0");
  }

  @Test
  void aClaimThatMentionsAVariableIsMadeForEachValue() {
    assertThat(read(shopWith("stay quick", "stay quick at ${db}", ", db: 2ms", "")).claims())
        .extracting(claim -> claim.claim() + " " + claim.subject().variables())
        .containsExactly("Pages stay quick at 2ms {db=2ms}", "Pages stay quick at 20ms {db=20ms}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          share_of_limit     | [0.5, 97%]    | 0.5 | 0.97
          cpu.idle_pct       | [40, 50%]     | 40  | 50
          latency_ms.mean    | [500us, 1s]   | 0.5 | 1000
          jobs.p50_ms        | [2, 3ms]      | 2   | 3
          cpu.per_request_us | [20, 1ms]     | 20  | 1000
          memory_growth_mb   | [-5, 1GB]     | -5  | 1000
          throughput_rps     | [5, 90/s]     | 5   | 90
          cpu.idle_pct       | [50%, 2x], over: {contender: zgc} | 0.5 | 2
          """)
  void boundsAreInTheMetricsUnit(String metric, String between, double low, double high) {
    Claim claim = claim(POOL + "metric: " + metric + ", between: " + between);
    assertThat(List.of(claim.atLeast(), claim.atMost())).containsExactly(low, high);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          contender: reactor | contender: pool   | give 'contender': pool[threads=8], pool[threads=64]
          contender: reactor | contender: nginx  | unknown contender 'nginx'
          `, db: 2ms`        | ``                | give 'db' under 'at': 2ms, 20ms
          `rate: 100, db`    | db                | rate: 0, rate: 100, rate: 80%, users: 64
          rate: 100          | rate: 80          | '80' is not measured here; valid: rate: 0
          db: 2ms            | db: 3ms           | '3ms' is not measured here; valid: 2ms, 20ms
          db: 2ms            | dp: 2ms           | unknown key 'dp'
          rate: 100          | rate: 0           | nothing is sent
          request: page      | request: pgae     | did you mean 'page'
          latency_ms.p90     | latency.p90       | did you mean 'latency_ms.p90'
          latency_ms.p90     | memory_mb         | whole server
          latency_ms.p90     | share_of_limit    | a percentage such as 97%
          at-most: 50        | at-most: 50%      | '50%' is not a duration
          at-most: 50        | at-least: -5      | '-5' is out of range
          at-most: 50        | between: [2, 1]   | '2' is above '1'
          at-most: 50        | over: {}          | give either 'between'
          request: page      | between: [1, 2]   | give either 'between'
          request: page      | over: {}          | own measurement
          request: page      | over: {contender: pool} | several measurements match
          """)
  void refusesAClaimThatCannotBeJudged(String good, String bad, String cause) {
    refusal(shopWith(good, bad)).matches("s.yaml:2[4-9]: .*").contains(cause);
  }

  /** Rounds of 3 s. A request has 0.45 ms of CPU, and lasts 38.45 ms with db at 20ms. */
  @ParameterizedTest
  @CsvSource({
    "rate: 100, page, p95, p99, 270",
    "rate: 100, export, p50, p90, 30",
    "rate: 80%, export, p99, p999, 1067",
    "users: 64, export, p95, p99, 499"
  })
  void aPercentileNeedsTenSamplesBeyondIt(
      String at, String request, String enough, String beyond, int samples) {
    String claim =
        "contender: reactor, at: {db: 20ms, %s}, request: %s, at-most: 1, metric: latency_ms."
            .formatted(at, request);
    assertThat(claim(claim + enough).metric()).endsWith(enough);
    refusal(withClaim(claim + beyond)).contains("at most " + samples + ";");
  }

  @Test
  void theDenominatorNeedsTenSamplesBeyondItsPercentileToo() {
    refusal(withClaim(POOL + "metric: latency_ms.p90, at-most: 1, over: {request: export}"))
        .contains("at most 30;");
  }

  private static Claim claim(String fields) {
    return read(withClaim(fields)).claims().getFirst();
  }

  private static String withClaim(String fields) {
    return SHOP.substring(0, SHOP.indexOf("expect:")) + "expect: {claim: c, " + fields + "}";
  }
}
