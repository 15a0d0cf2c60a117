package cbench.harness.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import cbench.harness.BadUsage;
import cbench.results.metrics.Numbers;
import cbench.scenarios.DataFile;
import cbench.scenarios.Place;
import cbench.scenarios.yaml.Suggestions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JacksonException;

/**
 * Reads the columns that requests use from a data file. Every refusal is a {@link BadUsage}, which
 * quotes no row, since rows are private.
 */
public final class CsvFile {
  private static final long MOST_BYTES = 250_000_000;
  private static final long MOST_VALUES = 50_000_000;
  private static final String NOT_UTF_8 = "is not UTF-8 text; save it as 'CSV UTF-8'";

  private final DataFile data;
  private final Path file;

  /** For each column outside JSON's quotes, the first line with a text, and with another value. */
  private final Map<DataFile.Column, Map<Boolean, Integer>> firstLines = new HashMap<>();

  private CsvFile(DataFile data) {
    this.data = data;
    this.file = Path.of(data.file());
  }

  /** Returns the values row by row, each escaped for its place and followed by a zero byte. */
  public static byte[] read(DataFile data) {
    var csv = new CsvFile(data);
    try {
      return csv.read();
    } catch (IOException e) {
      throw csv.unreadable(e);
    }
  }

  private byte[] read() throws IOException {
    if (!Files.isRegularFile(file)) {
      throw refusal(Files.exists(file) ? "is not an ordinary file" : "does not exist");
    }
    if (Files.size(file) > MOST_BYTES) {
      throw refusal("is larger than the limit of " + MOST_BYTES / 1_000_000 + " MB");
    }
    List<String> wanted = data.columns().stream().map(DataFile.Column::name).toList();
    CsvHeader header = CsvHeader.find(file, wanted).orElseThrow(() -> refusal("is empty"));
    int[] indexes = data.columns().stream().mapToInt(column -> index(header, column)).toArray();
    var values = new ByteArrayOutputStream();
    long count = 0;
    var csv = new CsvRows(file, header.separator());
    try (csv) {
      for (List<String> row = csv.next(); row != null; row = csv.next()) {
        int width = CsvHeader.width(row);
        // Files that were joined together repeat their header.
        if (csv.line() <= header.line() || row.subList(0, width).equals(header.names())) {
          continue;
        }
        if (row.size() < header.names().size() || width > header.names().size()) {
          throw refusal(
              "has %s on line %d, but %s named on line %d; a value that holds the separator needs quotes"
                  .formatted(
                      Numbers.count(row.size(), "value"),
                      csv.line(),
                      Numbers.count(header.names().size(), "column"),
                      header.line()));
        }
        for (int i = 0; i < indexes.length; i++) {
          values.writeBytes(
              escaped(row.get(indexes[i]), data.columns().get(i), csv.line()).getBytes(UTF_8));
          values.write(0);
        }
        count += indexes.length;
        if (count > MOST_VALUES || values.size() > MOST_BYTES) {
          throw refusal(
              "gives more than the limit of %d million values or %d MB"
                  .formatted(MOST_VALUES / 1_000_000, MOST_BYTES / 1_000_000));
        }
      }
    } catch (JacksonException e) {
      throw e.getCause() instanceof IOException cause
          ? unreadable(cause)
          : refusal(
              "has a quote that is not closed, or text after a closing quote, on or after line "
                  + csv.line());
    }
    if (count == 0) {
      throw refusal("has no rows below its column names");
    }
    return values.toByteArray();
  }

  private int index(CsvHeader header, DataFile.Column column) {
    List<Integer> found = header.indexesOf(column.name());
    if (found.size() == 1) {
      return found.getFirst();
    }
    throw new BadUsage(
        "%s: %s has %s '%s'; a row at its top must name each column once%s"
            .formatted(
                column.origin(),
                data.file(),
                found.isEmpty() ? "no column" : "several columns called",
                column.name(),
                Suggestions.nearest(column.name(), header.names())
                    .filter(_ -> found.isEmpty())
                    .map(near -> " (did you mean '" + near + "'?)")
                    .orElse("")));
  }

  private String escaped(String value, DataFile.Column column, int line) {
    if (value.indexOf(0) >= 0) {
      throw refusal(NOT_UTF_8);
    }
    try {
      String escaped = column.place().escape(value);
      if (column.place() == Place.JSON && !escaped.equals("null")) {
        refuseMixedTypes(column, escaped.startsWith("\""), line);
      }
      return escaped;
    } catch (IllegalArgumentException e) {
      throw new BadUsage(
          "%s: the '%s' on line %d of %s %s"
              .formatted(column.origin(), column.name(), line, data.file(), e.getMessage()));
    }
  }

  /** A cell such as n/a among numbers must not be sent as a string. */
  private void refuseMixedTypes(DataFile.Column column, boolean text, int line) {
    Map<Boolean, Integer> lines = firstLines.computeIfAbsent(column, _ -> new HashMap<>());
    lines.putIfAbsent(text, line);
    if (lines.size() > 1) {
      throw new BadUsage(
          "%s: the '%s' of %s is text or empty on line %d, but not on line %d; if all of it is text, put its ${…} in quotes"
              .formatted(
                  column.origin(), column.name(), data.file(), lines.get(true), lines.get(false)));
    }
  }

  private BadUsage unreadable(IOException cause) {
    return refusal(
        cause instanceof CharacterCodingException ? NOT_UTF_8 : "can't be read: " + cause);
  }

  private BadUsage refusal(String complaint) {
    return new BadUsage(data.origin() + ": " + data.file() + " " + complaint);
  }
}
