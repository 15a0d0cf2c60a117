package cbench.harness.data;

import java.util.stream.IntStream;

/** The rows of one data file, in a few large arrays that cost the garbage collector nothing. */
public final class DataTable {
  private final byte[] values;
  private final int[] starts;
  private final int columns;

  /** Takes what {@link CsvFile#read} returns. */
  DataTable(byte[] values, int columns) {
    this.values = values;
    this.columns = columns;
    this.starts =
        IntStream.rangeClosed(0, values.length).filter(i -> i == 0 || values[i - 1] == 0).toArray();
  }

  public int rows() {
    return (starts.length - 1) / columns;
  }

  public void write(int row, int column, Bytes out) {
    int index = row * columns + column;
    out.add(values, starts[index], starts[index + 1] - 1 - starts[index]);
  }
}
