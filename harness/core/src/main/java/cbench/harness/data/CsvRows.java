package cbench.harness.data;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.dataformat.csv.CsvMapper;
import tools.jackson.dataformat.csv.CsvReadFeature;
import tools.jackson.dataformat.csv.CsvSchema;

/** The rows of a CSV file that hold something, read with a given separator. */
final class CsvRows implements AutoCloseable {
  private static final CsvMapper CSV =
      CsvMapper.builder().enable(CsvReadFeature.TRIM_SPACES).build();

  private final JsonParser parser;
  private int line;

  CsvRows(Path file, char separator) throws IOException {
    // This reader takes UTF-8, or the encoding that a byte order mark gives, and refuses bad bytes.
    parser =
        CSV.reader(CsvSchema.emptySchema().withColumnSeparator(separator))
            .createParser(new YamlUnicodeReader(Files.newInputStream(file)));
  }

  /** Returns the next row's values, or null after the last. Jackson's exceptions pass through. */
  @Nullable List<String> next() {
    var row = new ArrayList<String>();
    boolean blank = true;
    for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
      if (token == JsonToken.VALUE_STRING) {
        line = row.isEmpty() ? parser.currentTokenLocation().getLineNr() : line;
        row.add(parser.getString());
        blank = blank && row.getLast().isBlank();
      } else if (!blank) {
        return row;
      } else {
        row.clear();
      }
    }
    return null;
  }

  /** Returns the line on which the last row began. */
  int line() {
    return line;
  }

  @Override
  public void close() {
    parser.close();
  }
}
