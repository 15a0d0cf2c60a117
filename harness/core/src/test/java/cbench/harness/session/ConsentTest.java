package cbench.harness.session;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

final class ConsentTest {
  @Test
  void controlCharactersCannotHideAFlag() {
    assertThat(Consent.visible("-javaagent:x\r\033[K-Xmx1g"))
        .isEqualTo("-javaagent:x<U+000D><U+001B>[K-Xmx1g");
  }
}
