package cbench.reports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;

class DistributionTest {
  @Property(tries = 150, seed = "1")
  void pooledPercentilesAreExactlyHdrHistograms(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 3) int digits, @ForAll boolean coarse) {
    var random = new Random(seed);
    long lowest = coarse ? 1000 : 1;
    var all = new Histogram(lowest, 1L << 46, digits);
    Distribution pooled = Distribution.EMPTY;
    for (int round = random.nextInt(1, 4); round > 0; round--) {
      var one = new Histogram(lowest, 1L << 46, digits);
      for (int i = random.nextInt(300); i > 0; i--) {
        one.recordValueWithCount(
            random.nextLong(1L << random.nextInt(47)),
            1 + random.nextLong(1L << random.nextInt(20)));
      }
      all.add(one);
      pooled = pooled.plus(Distribution.decode(Histograms.encode(one)));
    }
    assertThat(pooled.total()).isEqualTo(all.getTotalCount());
    for (double percentile :
        List.of(0.001, 1 + 98 * random.nextDouble(), 50.0, 99.0, 99.9, 100.0)) {
      assertThat(pooled.nanosAt(percentile)).isEqualTo(all.getValueAtPercentile(percentile));
    }
  }

  @Test
  void aHistogramThatIsCutShortOrHasAChangedByteIsRefused() {
    var histogram = new Histogram(3);
    LongStream.range(1, 50).forEach(i -> histogram.recordValue(i * i * 1000));
    byte[] whole = Base64.getDecoder().decode(Histograms.encode(histogram));
    for (int i = 0; i < whole.length; i++) {
      byte[] changed = whole.clone();
      changed[i] ^= 1;
      for (byte[] damaged : List.of(Arrays.copyOf(whole, i), changed)) {
        assertThatThrownBy(() -> Distribution.decode(Base64.getEncoder().encodeToString(damaged)))
            .isInstanceOf(IllegalArgumentException.class);
      }
    }
  }
}
