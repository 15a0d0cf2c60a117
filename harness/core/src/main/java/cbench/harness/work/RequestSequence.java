package cbench.harness.work;

import cbench.scenarios.RequestKind;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The requests that a seed gives, in order. They don't depend on how the server behaves. */
public final class RequestSequence {
  private final RequestMix mix;
  private final RandomGenerator random;
  private final RequestShuffler shuffler;

  /** The one request of each kind whose requests are all alike; null for the other kinds. */
  private final @Nullable DrawnRequest[] fixed;

  public RequestSequence(RequestMix mix, long seed) {
    this.mix = mix;
    this.random = new SplittableRandom(seed);
    double[] weights = mix.kinds().stream().mapToDouble(RequestKind::weight).toArray();
    this.shuffler = new RequestShuffler(weights, random);
    this.fixed = new DrawnRequest[weights.length];
    for (int kind = 0; kind < mix.kinds().size(); kind++) {
      if (!mix.varies(kind)) {
        fixed[kind] = DrawnRequest.of(mix, kind, mix.draw(kind, random), true);
      }
    }
  }

  /** Makes the next {@code count} requests hold each kind in its exact proportion. */
  public void apportion(long count) {
    shuffler.shuffle(count);
  }

  public DrawnRequest next() {
    int kind = shuffler.next();
    DrawnRequest request = fixed[kind];
    return request != null ? request : DrawnRequest.of(mix, kind, mix.draw(kind, random), false);
  }

  /** Returns a request's seed. It is never 0, which xorshift would leave unchanged. */
  public int nextSeed() {
    int seed = random.nextInt();
    return seed == 0 ? 1 : seed;
  }
}
