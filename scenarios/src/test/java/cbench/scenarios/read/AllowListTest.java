package cbench.scenarios.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cbench.scenarios.Contender;
import cbench.scenarios.Harmless;
import cbench.scenarios.Overrides;
import cbench.scenarios.Scenario;
import cbench.scenarios.expand.ScenarioSource;
import cbench.scenarios.expand.Setting;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class AllowListTest {
  private static Scenario http(String keys) {
    return Samples.read("{load: {rate: 1}, requests: {http: /}, " + keys + "}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -XX:+UseZGC                 | -XX:+UseZGC
          -XX:MaxGCPauseMillis=5      | -XX:MaxGCPauseMillis=5
          -Xss256k                    | -Xss256k
          -Dpin=1234                  | -Dpin=(not stored)
          -Dpw=${env:PW}              | -Dpw=${env:PW}
          -XX:OnError=notify me       | -XX:OnError=(not stored)
          -javaagent:/home/a.jar=k=v  | -javaagent:(not stored)
          -Dhunter2                   | (not stored)
          """)
  void aFlagKeepsItsValueOnlyIfThatIsASwitchOrASize(String flag, String stored) {
    assertThat(Harmless.flag(flag)).isEqualTo(stored);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          v: [fast, slow] | command: [app, '${v}']                   | #1 #2
          v: [4, 64MB, x] | command: [app, '${v}']                   | 4 64MB #3
          v: [fast, slow] | command: [app, '${v}'], name: 'app-${v}' | fast slow
          v: [a.test, b]  | url: 'http://${v}/'                      | #1 #2
          v: [ZGC, G1GC]  | command: app, jvm: '-XX:+Use${v}'        | ZGC G1GC
          """)
  void aVariableThatGoesOnlyIntoPrivateValuesIsLabelledByPosition(
      String vary, String contender, String labels) {
    assertThat(http("vary: {%s}, contenders: {%s}".formatted(vary, contender)).variants())
        .extracting(variant -> variant.variables().get("v"))
        .containsExactly(labels.split(" ", 0));
  }

  @Test
  void aServerGetsTheValueAndNotItsLabel() {
    assertThat(http("vary: {v: [a, b]}, contenders: {command: [app, '${v}']}").variants())
        .extracting(
            variant -> ((Contender.Command) variant.contenders().getFirst()).command().getLast())
        .containsExactly("a", "b");
  }

  @Test
  void aKeyThatIsAVariableMustBeHarmlessInEachSpelling() {
    Scenario scenario =
        Samples.read(
            "{vary: {k: [call, sql]}, contenders: reactor, requests: {steps: ['${k}': a.B]}, load: {rate: 1}}");
    assertThat(new ScenarioSource(scenario).privateSettings())
        .extracting(Setting::text)
        .containsExactly("a.B");
  }

  @Test
  void whatWasNotStoredIsAskedForAndCanBeSet() {
    Map<String, Object> stored =
        new ScenarioSource(http("contenders: {name: a, command: [./app, --pin, '${env:TOKEN}']}"))
            .stored();
    assertThatThrownBy(() -> Samples.SCENARIOS.fromSource(stored, Overrides.NONE))
        .isInstanceOf(NotStoredException.class)
        .hasMessage("contenders.command.1");
    var set = new Overrides(List.of("contenders.a.command.1=--pin"), List.of());
    assertThat(Samples.SCENARIOS.fromSource(stored, set).variants().getFirst().contenders())
        .extracting(contender -> ((Contender.Command) contender).command())
        .containsExactly(List.of("./app", "--pin", "hunter2"));
  }

  @Test
  void aScenarioWithoutPrivateValuesIsStoredWhole() {
    Scenario shop = Samples.read(Samples.shopWith(", java: /opt/jdk", ""));
    assertThat(new ScenarioSource(shop).stored()).isEqualTo(shop.source());
  }
}
