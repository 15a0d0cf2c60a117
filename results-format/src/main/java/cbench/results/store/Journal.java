package cbench.results.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import cbench.results.Design;
import cbench.results.Failure;
import cbench.results.Measurement;
import cbench.results.Results;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.SerializationFeature;

/**
 * The trials that a long run has added since {@code results.json} was last written, one on each
 * line.
 */
public final class Journal {
  static final String FILE = "results.journal";

  /** The counts are those of the results that it follows, so that no entry is ever added twice. */
  record Entry(
      int earlierMeasurements,
      int earlierFailures,
      Design design,
      List<Measurement> measurements,
      List<Failure> failures) {}

  private Journal() {}

  /** Saves what {@code after} has beyond {@code saved}, in a time that does not grow with them. */
  public static void append(Path dir, Results saved, Results after) throws IOException {
    int measurements = saved.measurements().size();
    int failures = saved.failures().size();
    var entry =
        new Entry(
            measurements,
            failures,
            after.design(),
            after.measurements().subList(measurements, after.measurements().size()),
            after.failures().subList(failures, after.failures().size()));
    byte[] line =
        (ResultsFile.MAPPER
                    .writer()
                    .without(SerializationFeature.INDENT_OUTPUT)
                    .writeValueAsString(entry)
                + "\n")
            .getBytes(UTF_8);
    Path file = dir.resolve(FILE);
    OutputFile.write(
        file,
        () -> {
          try (var out = new FileOutputStream(file.toFile(), true)) {
            out.write(line);
            out.getChannel().force(false);
          }
        });
  }

  /**
   * Adds the journal beside {@code file}, if there is one. A last line without its end was cut
   * short, and does not count.
   */
  static Results addTo(Results stored, Path file) throws IOException {
    Path journal = file.resolveSibling(FILE);
    if (stored.complete() || !Files.exists(journal)) {
      return stored;
    }
    String text = new String(Files.readAllBytes(journal), UTF_8);
    var measurements = new ArrayList<>(stored.measurements());
    var failures = new ArrayList<>(stored.failures());
    Design design = stored.design();
    for (String line : text.substring(0, text.lastIndexOf('\n') + 1).lines().toList()) {
      Entry entry = ResultsFile.MAPPER.readValue(line, Entry.class);
      if (entry.earlierMeasurements == measurements.size()
          && entry.earlierFailures == failures.size()) {
        measurements.addAll(entry.measurements);
        failures.addAll(entry.failures);
        design = entry.design;
      }
    }
    return stored.withMeasurements(measurements).withFailures(failures).withDesign(design);
  }
}
