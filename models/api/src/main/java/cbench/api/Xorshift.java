package cbench.api;

/** The CPU work of every request: a fixed count of xorshift32 rounds, never a spin on the clock. */
public final class Xorshift {
  /** Chunks are short, so that the JVM reaches safepoints between them and compiles one early. */
  private static final int CHUNK = 4096;

  private Xorshift() {}

  /** Returns the state after one round, which is never 0 unless {@code state} is. */
  public static int next(int state) {
    int x = state ^ (state << 13);
    x ^= x >>> 17;
    return x ^ (x << 5);
  }

  /** Returns the state after {@code rounds} rounds, computing every one of them. */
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
