package cbench.runtime;

import cbench.api.Xorshift;

/** A CPU step run in slices. The clock decides where it is cut, never how much is done. */
final class Computation {
  /** Some microseconds of work, beside which a look at the clock is cheap. */
  private static final int ROUNDS_PER_LOOK = 8_192;

  private int state;
  private long roundsLeft;

  Computation(int state, long rounds) {
    this.state = state;
    this.roundsLeft = rounds;
  }

  /** Runs for about {@code nanos}; true once nothing is left. */
  boolean advance(long nanos) {
    long start = System.nanoTime();
    do {
      long rounds = Math.min(roundsLeft, ROUNDS_PER_LOOK);
      state = Xorshift.run(state, rounds);
      roundsLeft -= rounds;
    } while (roundsLeft > 0 && System.nanoTime() - start < nanos);
    return roundsLeft == 0;
  }

  int state() {
    return state;
  }
}
