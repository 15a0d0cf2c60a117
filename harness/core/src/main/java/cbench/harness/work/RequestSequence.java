package cbench.harness.work;

import cbench.scenarios.RequestKind;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** The requests that a seed gives, in order. They don't depend on how the server behaves. */
public final class RequestSequence {
  private final RequestMix mix;
  private final RandomGenerator random;
  private final RequestShuffler deck;
  private final Map<Integer, DrawnRequest> fixed = new HashMap<>();

  public RequestSequence(RequestMix mix, long seed) {
    this.mix = mix;
    this.random = new SplittableRandom(seed);
    this.deck =
        new RequestShuffler(
            mix.kinds().stream().mapToDouble(RequestKind::weight).toArray(), random);
    for (int kind = 0; kind < mix.kinds().size(); kind++) {
      if (!mix.varies(kind)) {
        fixed.put(kind, DrawnRequest.of(mix, kind, mix.draw(kind, random), true));
      }
    }
  }

  /** Makes the next {@code count} requests hold each kind in its exact proportion. */
  public void apportion(long count) {
    deck.shuffle(count);
  }

  public DrawnRequest next() {
    int kind = deck.deal();
    DrawnRequest job = fixed.get(kind);
    return job != null ? job : DrawnRequest.of(mix, kind, mix.draw(kind, random), false);
  }

  /** A state to start a request from: any but 0. */
  public int nextSeed() {
    int seed = random.nextInt();
    return seed == 0 ? 1 : seed;
  }
}
