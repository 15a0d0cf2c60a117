package cbench.harness.load;

import java.util.SplittableRandom;

/** The part of a drive that falls to one of several loops. */
public record LoopShare(int index, int of) {
  public static final LoopShare WHOLE = new LoopShare(0, 1);

  /** How many of {@code total} things, dealt out in turn, this loop gets. */
  public long count(long total) {
    return (total + of - 1 - index) / of;
  }

  /** A seed of this loop's own for one purpose. */
  public long seed(long seed, int purpose) {
    // Scrambled first, or one seed's arrivals would be the next seed's requests.
    long scrambled = new SplittableRandom(seed).nextLong();
    return new SplittableRandom(scrambled + 31L * index + purpose).nextLong();
  }
}
