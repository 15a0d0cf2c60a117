package cbench.harness.work;

import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;

/**
 * Picks kinds of request in random order, but in exact proportion within each batch. A rare slow
 * kind then weighs the same in every round, and can still come twice in a row.
 */
final class RequestShuffler {
  private final double[] weights;
  private final long[] left;
  private final RandomGenerator random;
  private long remaining;
  private long size;

  RequestShuffler(double[] weights, RandomGenerator random) {
    this.weights = weights;
    this.left = new long[weights.length];
    this.random = random;
    double rarest = DoubleStream.of(weights).min().orElseThrow() / DoubleStream.of(weights).sum();
    this.size = Math.max(200, Math.round(2 / rarest));
  }

  /** Starts a new batch of {@code size} requests. All later batches have that size too. */
  void shuffle(long size) {
    this.size = Math.max(1, size);
    remaining = this.size;
    double total = DoubleStream.of(weights).sum();
    // A fraction of a request becomes a whole one with that probability.
    double offset = random.nextDouble();
    double cumulative = 0;
    long picked = 0;
    for (int kind = 0; kind < weights.length; kind++) {
      cumulative += weights[kind];
      long upTo =
          kind == weights.length - 1 ? remaining : (long) (remaining * cumulative / total + offset);
      left[kind] = upTo - picked;
      picked = upTo;
    }
  }

  int next() {
    if (weights.length == 1) {
      return 0;
    }
    if (remaining == 0) {
      shuffle(size);
    }
    long pick = random.nextLong(remaining--);
    int kind = 0;
    while (pick >= left[kind]) {
      pick -= left[kind++];
    }
    left[kind]--;
    return kind;
  }
}
