package cbench.reports.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cbench.reports.stats.Contrast.Direction;
import cbench.reports.stats.Contrast.Pairing;
import cbench.results.metrics.TieBand;
import java.util.List;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class ContrastTest {
  private static final TieBand TWO_PERCENT = TieBand.percent(2);

  private static Sample sample(double... values) {
    var rounds = new TreeMap<Integer, Interval>();
    for (double value : values) {
      rounds.put(rounds.size() + 1, Interval.exactly(value));
    }
    return new Sample(rounds);
  }

  private static Direction paired(Sample a, Sample b) {
    return Contrast.of(a, b, TWO_PERCENT, Pairing.BY_ROUND).orElseThrow().direction();
  }

  @Test
  void theBandSeparatesTiesFromWinners() {
    Sample base = sample(500, 500, 500);
    assertThat(paired(sample(504, 505, 506), base)).isEqualTo(Direction.TIE);
    assertThat(paired(sample(509, 510, 511), base)).isEqualTo(Direction.TOO_CLOSE);
    assertThat(paired(sample(450, 500, 550), base)).isEqualTo(Direction.TOO_CLOSE);
    assertThat(paired(sample(519, 520, 521), base)).isEqualTo(Direction.HIGHER);
    assertThat(paired(sample(249, 250, 251), base)).isEqualTo(Direction.LOWER);
    assertThat(paired(sample(250), base)).isEqualTo(Direction.UNKNOWN);
  }

  @Test
  void pairingRemovesWhatTheRoundsShare() {
    Sample a = sample(110, 220, 440);
    Sample b = sample(100, 200, 400);
    assertThat(paired(a, b)).isEqualTo(Direction.HIGHER);
    assertThat(Contrast.of(a, b, TWO_PERCENT, Pairing.NONE).orElseThrow().direction())
        .isEqualTo(Direction.TOO_CLOSE);
  }

  @Test
  void anUnpairedDifferenceHasWelchsInterval() {
    Interval gap =
        Contrast.of(sample(11, 12, 13), sample(1, 2, 3), TieBand.absolute(1), Pairing.NONE)
            .orElseThrow()
            .gap();
    assertThat(gap.value()).isEqualTo(10);
    assertThat(gap.high()).isCloseTo(10 + 2.776445 * Math.sqrt(2.0 / 3), within(1e-5));
  }

  @Test
  void zeroesAreComparedByDifference() {
    assertThat(paired(sample(0, 0, 0), sample(0, 0, 0))).isEqualTo(Direction.TIE);
    assertThat(paired(sample(40, 41, 42), sample(0, 0, 0))).isEqualTo(Direction.HIGHER);
  }

  @Test
  void aLowerBoundCanLoseButNotWinOrTie() {
    Sample floor =
        sample(100, 100, 100)
            .map(
                reading ->
                    new Interval(reading.value(), reading.value(), Double.POSITIVE_INFINITY));
    assertThat(paired(floor, sample(10, 10, 10))).isEqualTo(Direction.HIGHER);
    assertThat(paired(floor, sample(100, 100, 100))).isEqualTo(Direction.UNKNOWN);
    assertThat(paired(floor, sample(900, 900, 900))).isEqualTo(Direction.UNKNOWN);
    assertThat(paired(floor, floor)).isEqualTo(Direction.UNKNOWN);
  }

  @Test
  void nineteenIntervalsInTwentyCoverTheTruth() {
    var random = new SplittableRandom(1);
    long covering =
        IntStream.range(0, 10_000)
            .mapToObj(
                _ ->
                    sample(random.nextGaussian(), random.nextGaussian(), random.nextGaussian())
                        .mean())
            .filter(interval -> interval.low() <= 0 && interval.high() >= 0)
            .count();
    assertThat(covering).isBetween(9_400L, 9_600L);
  }

  @Property(tries = 200, seed = "1")
  void swappingTheSidesInvertsTheRatio(
      @ForAll @Size(3) List<@DoubleRange(min = 1, max = 1000) Double> a,
      @ForAll @Size(3) List<@DoubleRange(min = 1, max = 1000) Double> b,
      @ForAll Pairing pairing) {
    Sample first = sample(a.get(0), a.get(1), a.get(2));
    Sample second = sample(b.get(0), b.get(1), b.get(2));
    Interval there = Contrast.of(first, second, TWO_PERCENT, pairing).orElseThrow().gap();
    Interval back = Contrast.of(second, first, TWO_PERCENT, pairing).orElseThrow().gap();
    assertThat(there.low() * back.high()).isCloseTo(1, within(1e-9));
    assertThat(there.value()).isBetween(there.low(), there.high());
  }
}
