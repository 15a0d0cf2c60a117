package cbench.harness.run;

import cbench.harness.BadUsage;
import cbench.harness.ChildLogs;
import cbench.harness.plan.PlannedContender;
import cbench.harness.trial.Trial;
import cbench.results.Load;
import cbench.results.Measurement;
import cbench.results.metrics.Histograms;
import cbench.results.store.OutputFile;
import cbench.results.store.ResultsFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.HdrHistogram.HistogramLogWriter;
import org.jspecify.annotations.Nullable;

/** The folder into which a run writes. */
public record RunFolder(Path path) {
  static final String LOGS = "logs";

  private static final Path RESULTS = Path.of("results");
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT);

  /** Throws {@link BadUsage} if a run into {@code out} would overwrite something. */
  public static void checkFree(@Nullable Path out) throws IOException {
    if (out == null || !Files.exists(out)) {
      return;
    }
    if (Files.exists(out.resolve(ResultsFile.FILE))) {
      throw new BadUsage(
          out + " already holds a run; choose another --out, or finish that run with --resume");
    }
    if (!Files.isDirectory(out)) {
      throw new BadUsage(out + " is a file; --out takes a folder");
    }
    try (Stream<Path> files = Files.list(out)) {
      if (files.anyMatch(
          file ->
              file.getFileName()
                  .toString()
                  .matches(
                      "report\\..*|results\\..*|charts|profiles|trackers|share|junit\\.xml|gate\\.md|micro\\..*"))) {
        throw new BadUsage(out + " holds files that the run would overwrite; choose another --out");
      }
    }
  }

  /** Creates {@code out}, or else a new folder under {@code results/}. */
  public static RunFolder create(@Nullable Path out, String name) throws IOException {
    checkFree(out);
    if (out != null) {
      return new RunFolder(Files.createDirectories(out));
    }
    String base = slug(name) + "-" + STAMP.format(LocalDateTime.now(ZoneId.systemDefault()));
    Files.createDirectories(RESULTS);
    for (int n = 1; ; n++) {
      try {
        return new RunFolder(
            Files.createDirectory(RESULTS.resolve(n == 1 ? base : base + "-" + n)));
      } catch (FileAlreadyExistsException _) {
        // Another run began in the same second.
      }
    }
  }

  /** Finds the folder under {@code results/} that was written to last. */
  public static RunFolder latest() throws IOException {
    try (Stream<Path> runs = Files.isDirectory(RESULTS) ? Files.list(RESULTS) : Stream.empty()) {
      return new RunFolder(
          runs.filter(run -> Files.exists(run.resolve(ResultsFile.FILE)))
              .max(
                  Comparator.comparingLong(
                      run -> run.resolve(ResultsFile.FILE).toFile().lastModified()))
              .orElseThrow(
                  () ->
                      new BadUsage(
                          "there is no run under results/ to resume; name its folder with --out")));
    }
  }

  /** Turns a user's name for something into a part of a file's name. */
  public static String slug(String name) {
    String slug = name.replaceAll("[^A-Za-z0-9]+", "-").replaceAll("^-|-$", "");
    return slug.isEmpty() ? "x" : slug.substring(0, Math.min(60, slug.length()));
  }

  /** Returns the one folder that may hold private text. Only its owner can open it. */
  public Path logs() throws IOException {
    return Files.createDirectories(
        path.resolve(LOGS),
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
  }

  /** Adds what a trial printed to its contender's log, and returns words that point to it. */
  String log(int entryIndex, PlannedContender planned, String title, String text)
      throws IOException {
    Path file = logs().resolve("%02d-%s.log".formatted(entryIndex + 1, slug(planned.label())));
    OutputFile.append(file, "# " + title + "\n" + text);
    return ChildLogs.pointer(file, text);
  }

  /** Writes the interval log of the measurement at {@code index} of the results. */
  void intervals(int index, Trial.Measured taken) throws IOException {
    Measurement m = taken.measurement();
    if (m.histogram() == null) {
      return;
    }
    String load =
        switch (m.load()) {
          case Load.Rate rate -> Math.round(rate.rps()) + "-rps";
          case Load.Users users -> users.count() + "-users";
          case Load.Phases _ -> "phases";
          case Load.CapacitySearch _ -> "capacity";
        };
    String name = "%04d-%s-%s-round-%d.hlog".formatted(index, slug(m.contender()), load, m.round());
    var text = new ByteArrayOutputStream();
    var log = new HistogramLogWriter(text);
    log.outputLogFormatVersion();
    log.outputComment("[Latency in nanoseconds, by when each request was due]");
    log.outputStartTime(taken.tally().startEpochMillis());
    log.outputLegend();
    List<String> slices = taken.tally().slices();
    double seconds = m.durationS() / slices.size();
    for (int i = 0; i < slices.size(); i++) {
      log.outputIntervalHistogram(i * seconds, (i + 1) * seconds, Histograms.decode(slices.get(i)));
    }
    Path file = Files.createDirectories(path.resolve("histograms")).resolve(name);
    OutputFile.write(file, () -> Files.write(file, text.toByteArray()));
  }
}
