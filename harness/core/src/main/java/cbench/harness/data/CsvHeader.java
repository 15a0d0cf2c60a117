package cbench.harness.data;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import tools.jackson.core.JacksonException;

/**
 * The row that names a file's columns. It is the one with the names that the requests use, which
 * gives the separator too, and passes over any title above it.
 *
 * @param names the row's values, without the empty ones at its end
 */
record CsvHeader(char separator, int line, List<String> names) {
  /** The first never occurs in text, so a file with one column may hold any of the others. */
  private static final List<Character> SEPARATORS = List.of('\u001f', ',', ';', '\t', '|');

  private static final int MOST_ROWS_ABOVE = 50;

  /** Returns the row that has most of the wanted names, and of several such rows the widest. */
  static Optional<CsvHeader> find(Path file, List<String> wanted) throws IOException {
    var rows = new ArrayList<CsvHeader>();
    for (char separator : SEPARATORS) {
      try (var csv = new CsvRows(file, separator)) {
        List<String> row;
        for (int above = 0; above <= MOST_ROWS_ABOVE && (row = csv.next()) != null; above++) {
          rows.add(new CsvHeader(separator, csv.line(), row.subList(0, width(row))));
        }
      } catch (JacksonException e) {
        // Quotes make no sense with the wrong separator. With the right one, the reading reports
        // them.
        if (e.getCause() instanceof IOException cause) {
          throw cause;
        }
      }
    }
    return rows.stream()
        .max(
            Comparator.comparingLong(
                    (CsvHeader row) ->
                        wanted.stream().filter(name -> !row.indexesOf(name).isEmpty()).count())
                .thenComparingInt(row -> row.names.size()));
  }

  /** Returns the columns of that name, in any case and with any spaces around it. */
  List<Integer> indexesOf(String name) {
    return IntStream.range(0, names.size())
        .filter(i -> names.get(i).replace('\u00a0', ' ').strip().equalsIgnoreCase(name))
        .boxed()
        .toList();
  }

  /** Counts a row's values up to the last that is not empty. */
  static int width(List<String> row) {
    int width = row.size();
    while (width > 0 && row.get(width - 1).isBlank()) {
      width--;
    }
    return width;
  }
}
