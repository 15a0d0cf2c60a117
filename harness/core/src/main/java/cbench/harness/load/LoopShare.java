package cbench.harness.load;

import java.util.SplittableRandom;

/** The part of a load that one loop sends: it is number {@code index} among {@code of}. */
public record LoopShare(int index, int of) {
  public static final LoopShare WHOLE = new LoopShare(0, 1);

  /** Returns how many of {@code total} things this loop gets if the loops take turns. */
  public long count(long total) {
    return (total + of - 1 - index) / of;
  }

  /** Derives a seed that differs for each loop and each purpose. */
  long seed(long seed, int purpose) {
    // Scrambled first, or one seed's arrivals would be the next seed's requests.
    long scrambled = new SplittableRandom(seed).nextLong();
    return new SplittableRandom(scrambled + 31L * index + purpose).nextLong();
  }
}
