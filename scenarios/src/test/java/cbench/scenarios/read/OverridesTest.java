package cbench.scenarios.read;

import static cbench.scenarios.read.Samples.SCENARIOS;
import static cbench.scenarios.read.Samples.SHOP;
import static cbench.scenarios.read.Samples.names;
import static cbench.scenarios.read.Samples.read;
import static cbench.scenarios.read.Samples.refusal;
import static cbench.scenarios.read.Samples.shopWith;
import static cbench.scenarios.read.Samples.throughJson;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import cbench.scenarios.Overrides;
import cbench.scenarios.Scenario;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OverridesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          rounds=9                         | rounds: 4    | rounds: 9
          load.timeout=2s                  | duration: 3s | 'duration: 3s\\n  timeout: 2s'
          load.users=[1, 2]                | [64]         | [1, 2]
          load.rate.2=50%                  | 80%          | 50%
          contenders.pool.threads=8        | [8, 64]      | 8
          contenders.1.threads.1=9         | [8, 64]      | [8, 9]
          contenders.Reactor.slice=1ms     | - reactor    | - {model: reactor, slice: 1ms}
          contenders.zgc.jvm=-Da=b         | [-XX:+UseZGC] | -Da=b
          requests.page.steps.0.cpu=1ms    | 500us        | 1ms
          requests.1.steps.1.wait={uniform: [0, 1s]} | {exponential: 200ms} | {uniform: [0, 1s]}
          backend.connections=             | {connections: 30} | {}
          load.rate.0=                     | [0, 100      | [100
          """)
  void aSetEqualsTheEditedFile(String set, String before, String after) {
    assertThat(shop(List.of(set), List.of()))
        .isEqualTo(read(shopWith(before, after.translateEscapes())));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          rounds                    | give KEY=VALUE
          load..rate=1              | give KEY=VALUE
          rounds=0                  | is out of range
          lod.rate=1                | did you mean 'load'
          load.warmpu=              | unknown key 'warmpu'
          load.duration=2           | needs a unit
          load.rate=100,200         | a list as [1, 2]
          load.rate=[1              | not valid YAML
          contenders.pol.threads=1  | did you mean 'pool'
          contenders.3.threads=1    | valid: reactor, pool, zgc, 0, 1, 2
          contenders.pool.loops=1   | unknown key 'loops'
          rounds.x=1                | has no keys
          """)
  void anErrorNamesTheSet(String set, String cause) {
    refusal(() -> shop(List.of(set), List.of())).startsWith("--set " + set + ": ").contains(cause);
  }

  @Test
  void aSetThatOrphansAClaimSaysHowToDropIt() {
    refusal(() -> shop(List.of("load.rate=5"), List.of()))
        .startsWith("s.yaml:26: ")
        .contains("--set expect=");
    assertThat(shop(List.of("load.rate=5", "expect="), List.of()).claims()).isEmpty();
  }

  @Test
  void onlyKeepsNamesAndFamiliesAndTheirClaims() {
    assertThat(shop(List.of(), List.of("Reactor")).claims()).hasSize(1);
    Scenario pools = shop(List.of(), List.of("zgc", "pool"));
    assertThat(names(pools)).containsExactly("pool[threads=8]", "pool[threads=64]", "zgc");
    assertThat(pools.claims()).isEmpty();
    refusal(() -> shop(List.of(), List.of("pol")))
        .startsWith("--only: unknown contender 'pol' (did you mean 'pool'?)");
  }

  @Test
  void theSourceHoldsBoth() {
    Scenario changed =
        shop(List.of("contenders.pool.queue=[1, 2]"), List.of("pool[threads=8", "queue=2]", "zgc"));
    assertThat(names(changed)).containsExactly("pool[threads=8,queue=2]", "zgc");
    assertThat(SCENARIOS.fromSource(throughJson(changed), Overrides.NONE)).isEqualTo(changed);
  }

  private static Scenario shop(List<String> sets, List<String> only) {
    return read(SHOP.getBytes(UTF_8), new Overrides(sets, only));
  }
}
