package cbench.harness.load;

import static cbench.harness.load.LoadSpecs.MS;
import static cbench.harness.load.LoadSpecs.NOWHERE;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cbench.harness.io.Timed;
import cbench.results.Load;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArrivalScheduleTest {
  @ParameterizedTest
  @CsvSource({"50, 1, 20000000", "50, 3, 20000000", "2500, 1, 400000", "2500, 7, 400000"})
  void constantArrivalsAreEvenAcrossLoopsAndTheWindowsStart(int rate, int loops, long gap) {
    long[] times =
        times(LoadSpecs.of(NOWHERE, LoadSpec.Pace.ofRate(rate, false), 200, 1000, 1), loops);
    assertThat(times).isEqualTo(LongStream.range(-rate / 5, rate).map(i -> i * gap).toArray());
  }

  @Property(seed = "1", tries = 200)
  void theWindowHoldsRateTimesDuration(
      @ForAll @IntRange(max = 3000) int rate,
      @ForAll @IntRange(min = 1, max = 2000) int millis,
      @ForAll @IntRange(min = 1, max = 5) int loops,
      @ForAll boolean poisson) {
    long[] times =
        times(LoadSpecs.of(NOWHERE, LoadSpec.Pace.ofRate(rate, poisson), 70, millis, 1), loops);
    assertThat(LongStream.of(times).filter(t -> t >= 0).count())
        .isEqualTo(Math.ceilDiv(rate * millis, 1000));
    assertThat(LongStream.of(times).filter(t -> t < -70 * MS || t >= millis * MS).count()).isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void poissonGapsAreExponentialAndFollowTheSeed(int loops) {
    LoadSpec spec = LoadSpecs.of(NOWHERE, LoadSpec.Pace.ofRate(1000, true), 0, 50_000, 1);
    long[] times = times(spec, loops);
    for (double means : new double[] {0.1, 1, 3}) {
      long longer =
          IntStream.range(1, times.length)
              .filter(i -> times[i] - times[i - 1] > means * MS)
              .count();
      assertThat(longer / 50_000.0).isCloseTo(Math.exp(-means), within(0.01));
    }
    assertThat(times(spec, loops)).isEqualTo(times);
    assertThat(
            times(new LoadSpec(NOWHERE, spec.pace(), spec.timing(), spec.connections(), 8), loops))
        .isNotEqualTo(times);
  }

  @ParameterizedTest
  @CsvSource({"false, 1", "false, 3", "true, 1", "true, 3"})
  void eachPhaseHoldsItsOwnRateTimesDuration(boolean poisson, int loops) {
    var phases =
        List.of(
            new Load.Phase(100, 0.3),
            new Load.Phase(0, 0.3),
            new Load.Phase(2000, 0.3),
            new Load.Phase(0, 0.3));
    long[] times =
        times(
            LoadSpecs.of(
                NOWHERE, LoadSpec.Pace.open(new Load.Phases(phases), poisson), 200, 1200, 1),
            loops);
    assertThat(
            LongStream.of(times)
                .boxed()
                .collect(groupingBy(t -> Math.floorDiv(t, 300 * MS), counting())))
        .isEqualTo(Map.of(-1L, 20L, 0L, 30L, 2L, 600L));
  }

  @Test
  void consecutiveSeedsShareNoStream() {
    assertThat(LoopShare.WHOLE.seed(1, 1)).isNotEqualTo(LoopShare.WHOLE.seed(2, 0));
  }

  private static long[] times(LoadSpec spec, int loops) {
    LongStream.Builder times = LongStream.builder();
    for (int loop = 0; loop < loops; loop++) {
      var schedule = new ArrivalSchedule(spec, new LoopShare(loop, loops));
      for (long last = Long.MIN_VALUE; schedule.dueAt() != Timed.NEVER; schedule.advance()) {
        assertThat(schedule.dueAt() >= last).as("in order").isTrue();
        last = schedule.dueAt();
        times.add(last);
      }
    }
    return times.build().sorted().toArray();
  }
}
