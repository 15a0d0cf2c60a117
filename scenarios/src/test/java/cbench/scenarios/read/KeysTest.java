package cbench.scenarios.read;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.scenarios.Harmless;
import cbench.scenarios.expand.ScenarioSource;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class KeysTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "server.",
        "backend.",
        "backends.pay.",
        "load.",
        "capacity.",
        "requests.page.",
        "requests.page.steps.0.",
        "expect.0."
      })
  void aKeyWithoutADeclarationIsPrivateInEverySection(String section) {
    var source = new ScenarioSource(Samples.read(Samples.SHOP));
    assertThat(source.storedAssignment(section + "token=hunter2"))
        .isEqualTo(section + "token=" + Harmless.OMITTED);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "server.cores=1",
        "backends.pay.stall.at=1s",
        "load.think={lognormal: {p50: 1s, p99: 2s}}",
        "capacity.wanted=5",
        "requests.page.steps.0.cpu=1ms",
        "expect.0.over.at.db=20ms"
      })
  void aKeyThatIsDeclaredAsStoredKeepsItsValue(String set) {
    assertThat(new ScenarioSource(Samples.read(Samples.SHOP)).storedAssignment(set)).isEqualTo(set);
  }
}
