package cbench.harness.io;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShortSleepTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "responses follow closely, 15, 5, true, 64, 1000, true",
    "the system's timer is coarse, 65, 5, true, 64, 1000, false",
    "responses are far apart, 15, 100, true, 64, 1000, false",
    "the last sleep brought nothing, 15, 15, false, 64, 1000, false",
    "a few users would be held up, 15, 5, true, 8, 1000, false",
    "a request or a backend's answer is nearly due, 15, 5, true, 64, 12, false"
  })
  void sleepsOnlyWhereItDelaysLittle(
      String when,
      long sleepMicros,
      long waitMicros,
      boolean input,
      int awaited,
      long restMicros,
      boolean sleeps) {
    var sleep = new ShortSleep(sleepMicros * 1000);
    sleep.waited(waitMicros * 1000, input);
    assertThat(sleep.suits(awaited, restMicros * 1000)).as(when).isEqualTo(sleeps);
  }
}
