package cbench.harness.run;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cbench.harness.BadUsage;
import cbench.harness.plan.Plans;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class LabelsTest {
  private static void check(String keys) {
    String home = System.getProperty("user.home");
    Labels.check(
        Plans.of("{requests: {steps: []}, load: {rate: 1}, " + keys.replace("HOME", home) + "}")
            .scenario());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          contenders: {model: queue-workers, redis: ['a.invalid:6379', private]}      | 'redis' | a host
          vary: {at: [a.invalid, b]}, contenders: {name: up, url: 'http://${at}/'}    | 'at'    | a host
          vary: {jdk: ['HOME/jdk', /opt]}, contenders: {model: reactor, java: '${jdk}'} | 'jdk' | home folder
          """)
  void whatIsPrivateIsRefused(String keys, String name, String cause) {
    assertThatThrownBy(() -> check(keys))
        .isInstanceOf(BadUsage.class)
        .hasMessageContainingAll(name, cause);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "contenders: {model: queue-workers, redis: ['127.0.0.1:6379', private]}",
        "vary: {v: [v1, v2]}, contenders: {name: up, url: 'http://a.invalid/${v}'}",
        "vary: {jdk: [~/jdk, /opt]}, contenders: {model: reactor, java: '${jdk}'}"
      })
  void theRestIsNot(String keys) {
    assertThatCode(() -> check(keys)).doesNotThrowAnyException();
  }
}
