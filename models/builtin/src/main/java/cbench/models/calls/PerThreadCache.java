package cbench.models.calls;

import cbench.api.Call;
import cbench.api.Xorshift;
import java.util.Arrays;

/**
 * Looks a value up in a table that each thread builds for itself, which takes up to a millisecond.
 */
public final class PerThreadCache implements Call {
  private static final int ENTRIES = 1_024;
  private static final int ROUNDS_PER_ENTRY = 500;
  private static final ThreadLocal<int[]> TABLE = ThreadLocal.withInitial(PerThreadCache::build);

  @Override
  public Object run(int seed) {
    return TABLE.get()[Math.floorMod(seed, ENTRIES)];
  }

  private static int[] build() {
    var table = new int[ENTRIES];
    Arrays.setAll(table, key -> Xorshift.run(key + 1, ROUNDS_PER_ENTRY));
    return table;
  }
}
