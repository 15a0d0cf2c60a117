package cbench.harness.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cbench.harness.plan.Plan;
import cbench.harness.plan.Plans;
import cbench.harness.source.Certificates;
import cbench.scenarios.expand.ScenarioSource;
import cbench.scenarios.expand.Setting;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class HttpsKeysTest {
  private static Plan plan(String keys) {
    return Plans.of("requests: {http: /}\nload: {rate: 1}\ncontenders: {" + keys + "}");
  }

  @Test
  void theNameReachesTheGeneratorAndIsNotStored() {
    Plan plan = plan("url: 'https://127.0.0.1:8443', sni: shop.test");
    assertThat(Certificates.of(plan.contenders().getFirst()).sni()).isEqualTo("shop.test");
    assertThat(new ScenarioSource(plan.scenario()).privateSettings())
        .extracting(Setting::text)
        .containsExactly("shop.test");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          url: 'http://localhost', cacert: ca.pem       | :3: cacert: this needs a 'url' that starts with https://
          url: 'https://localhost', cacert: absent.pem  | :3: cacert:
          url: 'https://localhost', key: client.key     | :3: key needs cert
          url: 'https://localhost', sni: 'shop.test:1'  | :3: sni takes a host name
          url: 'https://localhost', cert: ''            | :3: cert: this is empty
          command: app, sni: shop.test                  | :3: unknown key 'sni'
          """)
  void aMistakeIsLocated(String keys, String message) {
    assertThatThrownBy(() -> Certificates.of(plan(keys).contenders().getFirst()))
        .hasMessageContaining(message);
  }

  @Test
  void gatlingIsRefusedBeforehand() {
    assertThatThrownBy(() -> Driver.GATLING.check(plan("url: 'https://localhost', cacert: ca.pem")))
        .hasMessageContaining("leave out --driver");
  }
}
