package cbench.harness.warmup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class StepSpeedTest {
  private static final double JVM = 500_000;
  private static final long OVERHEAD_NANOS = 300_000;

  private int timings;

  /** A server as fast as the JVM, which pauses for 20 ms in one of its timings. */
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5})
  void onePauseDoesNotChangeTheCalibratedSpeed(int paused) {
    StepSpeed.Timer timer =
        (speed, nanos) ->
            OVERHEAD_NANOS
                + Math.round(nanos * speed / JVM)
                + (timings++ == paused ? 20_000_000 : 0);
    assertThat(StepSpeed.roundsPerMs(timer, JVM / 20, JVM)).isCloseTo(JVM, within(JVM / 100));
  }

  @Test
  void aSpeedThatNeverSettlesIsNotTakenFromItsLastTiming() {
    StepSpeed.Timer timer =
        (speed, nanos) -> {
          double wobble = timings / 2 % 2 == 0 ? 1.02 : 0.98;
          return Math.round(wobble * nanos * speed / JVM) + (++timings == 14 ? 20_000_000 : 0);
        };
    assertThat(StepSpeed.roundsPerMs(timer, JVM / 20, JVM)).isCloseTo(JVM, within(JVM / 40));
  }

  @ParameterizedTest
  @ValueSource(longs = {OVERHEAD_NANOS, 200_000_000})
  void aServerWhoseTimeIgnoresTheRoundsSkipsThem(long always) {
    assertThatThrownBy(() -> StepSpeed.roundsPerMs((_, _) -> always, JVM / 20, JVM))
        .hasMessageContaining("skips work");
  }
}
