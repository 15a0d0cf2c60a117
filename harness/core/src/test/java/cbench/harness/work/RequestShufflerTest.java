package cbench.harness.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class RequestShufflerTest {
  @Property(seed = "1", tries = 200)
  void picksEachKindWithinOneRequestOfItsShare(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 2000) int size) {
    double[] weights = {94.5, 5, 0.5};
    var shuffler = new RequestShuffler(weights, new SplittableRandom(seed));
    shuffler.shuffle(size);
    var picked = new double[3];
    for (int i = 0; i < size; i++) {
      picked[shuffler.next()]++;
    }
    for (int kind = 0; kind < 3; kind++) {
      assertThat(picked[kind]).isCloseTo(size * weights[kind] / 100, within(1.0));
    }
  }

  @Test
  void aKindTooRareForOneBatchStillGetsItsShareOfMany() {
    var shuffler = new RequestShuffler(new double[] {99, 1}, new SplittableRandom(1));
    shuffler.shuffle(10);
    assertThat(IntStream.generate(shuffler::next).limit(200_000).sum()).isBetween(1800, 2200);
  }
}
