package cbench.reports;

import static java.nio.charset.StandardCharsets.UTF_8;

import cbench.reports.data.Results;
import java.nio.file.Path;

/** Writes every output that derives from stored results. */
public final class Report {
  private Report() {}

  /** Writes into a results folder. */
  public static void write(Path dir, Results results) {
    AtomicFile.write(dir.resolve("results.csv"), Csv.of(results).getBytes(UTF_8));
  }
}
