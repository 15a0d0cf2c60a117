package cbench.harness.work;

import cbench.api.Xorshift;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Skips ahead in xorshift32. A round is linear over GF(2), so any number of rounds is one 32 x 32
 * bit matrix, here an array of its columns.
 */
final class XorshiftJump {
  private static final int[][] POWERS_OF_TWO = new int[Long.SIZE - 1][];

  static {
    POWERS_OF_TWO[0] = columns(Xorshift::next);
    for (int i = 1; i < POWERS_OF_TWO.length; i++) {
      int[] half = POWERS_OF_TWO[i - 1];
      POWERS_OF_TWO[i] = columns(state -> apply(half, apply(half, state)));
    }
  }

  private XorshiftJump() {}

  /** Returns the state after {@code rounds} rounds, in logarithmic time. */
  static int ahead(int state, long rounds) {
    int x = state;
    for (long left = rounds; left != 0; left &= left - 1) {
      x = apply(POWERS_OF_TWO[Long.numberOfTrailingZeros(left)], x);
    }
    return x;
  }

  /** Returns the matrix of a function that is linear over GF(2). */
  static int[] columns(IntUnaryOperator linear) {
    return IntStream.range(0, Integer.SIZE).map(bit -> linear.applyAsInt(1 << bit)).toArray();
  }

  static int apply(int[] columns, int state) {
    int image = 0;
    for (int bit = 0; bit < Integer.SIZE; bit++) {
      image ^= columns[bit] & -((state >>> bit) & 1);
    }
    return image;
  }
}
