package cbench.harness.remote;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

final class RelayTest {
  @Test
  void aStepAsksForNoMoreThanAnyNodeOfTheAllocationHas() {
    assertThat(Relay.fewest("8")).isEqualTo(8);
    assertThat(Relay.fewest("72(x2),36")).isEqualTo(36);
    assertThat(Relay.fewest("16,4(x2)")).isEqualTo(4);
  }
}
