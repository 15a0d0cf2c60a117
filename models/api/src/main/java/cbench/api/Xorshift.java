package cbench.api;

/** The CPU work of every request: a fixed count of xorshift32 rounds, never a spin on the clock. */
public final class Xorshift {
  /** Short enough for the JVM to reach a safepoint between chunks, and to compile one early. */
  private static final int CHUNK = 4096;

  private Xorshift() {}

  /** The state after one round. Never 0 unless {@code state} is. */
  public static int next(int state) {
    int x = state ^ (state << 13);
    x ^= x >>> 17;
    return x ^ (x << 5);
  }

  /** The state after {@code rounds} rounds, each of them really computed. */
  public static int run(int state, long rounds) {
    int x = state;
    for (long left = rounds; left > 0; left -= CHUNK) {
      x = chunk(x, (int) Math.min(left, CHUNK));
    }
    return x;
  }

  private static int chunk(int state, int rounds) {
    int x = state;
    for (int i = 0; i < rounds; i++) {
      x = next(x);
    }
    return x;
  }
}
