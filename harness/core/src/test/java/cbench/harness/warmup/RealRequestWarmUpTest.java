package cbench.harness.warmup;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.harness.warmup.RealRequestWarmUp.Burst;
import java.time.Duration;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

final class RealRequestWarmUpTest {
  private static final Duration BOUND = Duration.ofSeconds(60);

  private static boolean steady(long answered, long compilerNanos, double... costs) {
    return RealRequestWarmUp.steady(
        DoubleStream.of(costs).mapToObj(cost -> new Burst(answered, cost, compilerNanos)).toList(),
        BOUND);
  }

  @Test
  void theCostMustHaveStoppedFalling() {
    assertThat(steady(100, 0, 900, 800, 700, 600)).isFalse();
    assertThat(steady(100, 0, 900, 605, 610, 600)).isTrue();
    assertThat(steady(100, 0, 600, 600)).isFalse();
  }

  @Test
  void aJvmMustBeQuietAndHaveSeenEnoughRequestsIfItCan() {
    assertThat(steady(5000, 50_000_000, 600, 600, 600, 600)).isFalse();
    assertThat(steady(5000, 1_000_000, 600, 600, 600, 600)).isTrue();
    assertThat(steady(1000, 1_000_000, 600, 600, 600, 600)).isFalse();
    assertThat(steady(20, 1_000_000, 600, 600, 600, 600)).isTrue();
  }
}
