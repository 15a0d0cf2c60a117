package cbench.runtime.steps;

import cbench.api.Xorshift;

/** A CPU step run in slices. The clock decides where it is cut, never how much is done. */
final class SlicedComputation {
  /** This is some microseconds of work, beside which reading the clock is cheap. */
  private static final int ROUNDS_PER_CLOCK_READ = 8_192;

  private int state;
  private long roundsLeft;

  SlicedComputation(int state, long rounds) {
    this.state = state;
    this.roundsLeft = rounds;
  }

  /** Computes for about {@code nanos}, and returns whether the step has finished. */
  boolean advance(long nanos) {
    long start = System.nanoTime();
    do {
      long rounds = Math.min(roundsLeft, ROUNDS_PER_CLOCK_READ);
      state = Xorshift.run(state, rounds);
      roundsLeft -= rounds;
    } while (roundsLeft > 0 && System.nanoTime() - start < nanos);
    return roundsLeft == 0;
  }

  int state() {
    return state;
  }
}
