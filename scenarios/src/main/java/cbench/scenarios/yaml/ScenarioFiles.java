package cbench.scenarios.yaml;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import cbench.scenarios.Bundled;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds a scenario's file, on disk or among the bundled ones, and reads its YAML. */
public final class ScenarioFiles {
  /** The bundled scenarios are listed in this order. */
  private static final List<String> BUNDLED =
      List.of(
          """
          baseline pool-size wait-ratio slow-requests blocking-in-loop cpu-hog chained-queries
          concurrency-is-not-parallelism loops-per-core busy-loop process-cost batch-barrier leaks
          shared-nothing connection-pool c10k file-io back-pressure message-queue pinning
          open-vs-closed overhead php-vs-node frameworks transactions pool-deadlock retry-storm
          load-shedding slow-clients long-lived fairness thread-locals runtimes
          """
              .split("\\s+", 0));

  private ScenarioFiles() {}

  public static List<Bundled> bundled() {
    return BUNDLED.stream()
        .map(name -> new Bundled(name, bundled(name).get("description").scalar().value()))
        .toList();
  }

  /** Returns the file that {@link #find} reads for this name, or null for a bundled scenario. */
  public static @Nullable Path file(String fileOrBundledName) {
    Path file = Path.of(fileOrBundledName).toAbsolutePath();
    return isFile(file) ? file.normalize() : null;
  }

  /** Returns whether a bundled scenario has this value, which is then public. */
  public static boolean isBundledText(String text) {
    return BundledTexts.ALL.contains(text);
  }

  /** This holder delays reading every bundled scenario until its texts are needed. */
  private static final class BundledTexts {
    static final Set<String> ALL =
        BUNDLED.stream()
            .flatMap(name -> bundled(name).scalars())
            .map(scalar -> scalar.exact().strip())
            .collect(toSet());
  }

  public static Mapping find(String name) {
    var location = new Location(name, "");
    try {
      Path path = Path.of(name);
      if (isFile(path)) {
        try (InputStream in = Files.newInputStream(path)) {
          return read(in, name, String.valueOf(path.getFileName()));
        }
      }
      if (BUNDLED.contains(name.toLowerCase(Locale.ROOT))) {
        return bundled(name.toLowerCase(Locale.ROOT));
      }
      String missing = Files.isDirectory(path) ? "a folder, not a file" : "no such file";
      throw location.error(
          missing + ", and " + Suggestions.unknown("bundled scenario", name, BUNDLED));
    } catch (AccessDeniedException e) {
      throw location.error("no permission to read this file");
    } catch (IOException | InvalidPathException e) {
      throw location.error("cannot read this file: " + e.getMessage());
    }
  }

  private static boolean isFile(Path path) {
    return Files.exists(path) && !Files.isDirectory(path);
  }

  private static Mapping bundled(String name) {
    String file = name + ".yaml";
    try (InputStream in = ScenarioFiles.class.getResourceAsStream("/cbench/scenarios/" + file)) {
      return read(requireNonNull(in, file), file, file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A scenario without a name takes its file's, so that its source is complete. */
  private static Mapping read(InputStream in, String label, String fileName) throws IOException {
    byte[] bytes = in.readNBytes(Limits.FILE_BYTES + 1);
    Limits.check(new Location(label, ""), bytes.length, Limits.FILE_BYTES, "bytes in a scenario");
    Mapping file = Yaml.read(bytes, line -> label + ":" + line, "").mapping();
    int dot = fileName.lastIndexOf('.');
    return file.with("name", file.get("name", dot > 0 ? fileName.substring(0, dot) : fileName));
  }
}
