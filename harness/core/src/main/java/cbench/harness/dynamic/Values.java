package cbench.harness.dynamic;

import cbench.scenarios.DataFile;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import java.util.Map;

/**
 * What the values of one load come from. Each request gets a number, and every generated value and
 * row is a function of that number and the seed.
 *
 * @param first the first number, which no earlier request to the server has had
 * @param prepared what has been captured from the responses to the preparing requests
 */
@RecordBuilder
public record Values(long seed, long first, List<DataFile> data, Map<String, String> prepared)
    implements ValuesBuilder.With {
  public static final Values NONE = new Values(0, 1, List.of(), Map.of());

  /**
   * A measured load starts a new block of this many numbers. Two servers then get the same values,
   * however long each one's warm-up was.
   */
  public static final long BLOCK = 10_000_000;

  /** Returns the first number from {@code next} on that starts a block. */
  public static long blockFrom(long next) {
    return Math.ceilDiv(next - 1, BLOCK) * BLOCK + 1;
  }

  /**
   * Returns the row at which a sequential file starts. Each block starts as far as it can from the
   * earlier ones: at the top, in the middle, after a quarter, after three quarters and so on.
   */
  long firstRow(int rows) {
    return Math.unsignedMultiplyHigh(Long.reverse((first - 1) / BLOCK), rows) + (first - 1) % BLOCK;
  }
}
