package cbench.harness.dynamic;

import static java.util.Objects.requireNonNull;

import cbench.harness.data.DataTable;
import cbench.harness.data.DataTables;
import cbench.scenarios.RequestKind;
import cbench.scenarios.Template;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives the requests of one loop their numbers and rows. Only one thread may use it. */
public final class ValueSource {
  private final Values values;
  private final long key;
  private final int loop;
  private final int loops;

  /**
   * For each kind, the number of its requests; 0 if they are all alike and only their status is
   * read.
   */
  private final int[] lengths;

  /** For each kind, the indexes of the files from which it draws. */
  private final int[][] files;

  private final @Nullable DataTable[] tables;
  private final long[] rowsTaken;
  private long numbersTaken;

  /** The loops take turns with the numbers and the rows, and this one is number {@code loop}. */
  public ValueSource(
      Values values, List<RequestKind> kinds, DataTables store, int loop, int loops) {
    this.values = values;
    this.key = new SplittableRandom(values.seed()).nextLong();
    this.loop = loop;
    this.loops = loops;
    lengths = kinds.stream().mapToInt(kind -> kind.dynamic() ? kind.parts().size() : 0).toArray();
    files = kinds.stream().map(ValueSource::files).toArray(int[][]::new);
    tables = new DataTable[values.data().size()];
    Stream.of(files)
        .flatMapToInt(IntStream::of)
        .forEach(file -> tables[file] = store.get(values.data().get(file)));
    rowsTaken = new long[tables.length];
  }

  /** Returns a state that has only the generated values of the request with this number. */
  public static RequestState withoutRows(long seed, long number) {
    return new RequestState(seed, number, 1, new DataTable[0], new int[0], 0);
  }

  /** Returns the state of the next request of this kind, or null if the kind needs none. */
  public @Nullable RequestState next(int kind, long dueAt) {
    if (lengths[kind] == 0) {
      return null;
    }
    var rows = new int[tables.length];
    var state =
        new RequestState(
            key, values.first() + numbersTaken * loops + loop, loops, tables, rows, dueAt);
    numbersTaken += lengths[kind];
    for (int file : files[kind]) {
      int count = requireNonNull(tables[file]).rows();
      rows[file] =
          (int)
              (values.data().get(file).sequential()
                  ? (values.firstRow(count) + rowsTaken[file]++ * loops + loop) % count
                  : state.row(file, count));
    }
    return state;
  }

  /** Returns how many numbers from the first on this loop has used, or has left to the others. */
  public long numbersUsed() {
    return numbersTaken * loops;
  }

  private static int[] files(RequestKind kind) {
    return kind.parts().stream()
        .flatMap(part -> part.http().parts())
        .flatMapToInt(
            part ->
                part instanceof Template.Column column
                    ? IntStream.of(column.file())
                    : IntStream.empty())
        .distinct()
        .toArray();
  }
}
