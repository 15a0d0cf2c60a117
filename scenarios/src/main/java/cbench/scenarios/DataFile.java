package cbench.scenarios;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;

/**
 * A CSV file from which requests draw rows.
 *
 * @param file its path, which is relative to the scenario's folder until the run is planned
 * @param sequential whether the rows are taken in order, and not at random
 * @param origin where the file was named, for errors
 * @param columns those that requests use, once for each kind of place in which they stand
 */
@RecordBuilder
public record DataFile(
    String name, String file, boolean sequential, String origin, List<DataFile.Column> columns)
    implements DataFileBuilder.With {

  /** {@code origin} is where a request first uses the column in that place. */
  public record Column(String name, Place place, String origin) {}
}
