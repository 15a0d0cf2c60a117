package cbench.api;

/**
 * The rules by which the state moves through a request's steps. A {@code cpu} step applies its
 * rounds, any other leaf applies one round, and a {@code parallel} group follows the two methods
 * here.
 */
public final class Answers {
  private Answers() {}

  /** Returns the state in which branch {@code index} starts, which differs between branches. */
  public static int branchSeed(int state, int index) {
    return nonZero(state + (index + 1) * 0x9E3779B9);
  }

  /** Returns the state after a parallel group, given its branches' final states in order. */
  public static int join(int[] branchStates) {
    int state = 0;
    for (int branch : branchStates) {
      state = state * 31 + branch;
    }
    return nonZero(state);
  }

  private static int nonZero(int state) {
    return state == 0 ? 1 : state;
  }
}
