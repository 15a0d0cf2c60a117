package cbench.scenarios;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds and reads scenarios. Every refusal is a {@link ScenarioException}. */
public final class Scenarios {
  /** In the order in which they are listed. */
  private static final List<String> BUNDLED =
      List.of(
          "baseline",
          "pool-size",
          "wait-ratio",
          "slow-requests",
          "blocking-in-loop",
          "cpu-hog",
          "chained-queries",
          "concurrency-is-not-parallelism",
          "loops-per-core",
          "busy-loop",
          "process-cost",
          "batch-barrier",
          "leaks",
          "shared-nothing",
          "connection-pool",
          "c10k",
          "file-io",
          "back-pressure",
          "message-queue",
          "pinning",
          "open-vs-closed",
          "overhead",
          "php-vs-node",
          "frameworks");

  /** The keys that {@link #completed} takes from the file. */
  public static final List<String> FROM_FILE =
      List.of("backend", "backends", "vary", "contenders", "requests");

  private final Catalog catalog;
  private final Map<String, String> environment;

  public Scenarios(Catalog catalog) {
    this(catalog, System.getenv());
  }

  /** Takes the values of <code>${env:NAME}</code> from {@code environment}. */
  public Scenarios(Catalog catalog, Map<String, String> environment) {
    this.catalog = catalog;
    this.environment = environment;
  }

  public static List<Bundled> bundled() {
    return BUNDLED.stream()
        .map(name -> new Bundled(name, bundled(name).get("description").text().value()))
        .toList();
  }

  /** Reads the file of that name if there is one, and otherwise the bundled scenario. */
  public Scenario load(String fileOrBundledName, Overrides overrides) {
    return located(parse(find(fileOrBundledName), overrides), fileOrBundledName);
  }

  /**
   * Reads a {@link Scenario#source()} or a {@link Scenario#stored()} back.
   *
   * @throws NotStoredException if it lacks private values that {@code overrides} do not supply
   */
  public Scenario fromSource(Map<String, Object> source, Overrides overrides) {
    return parse(stored(source), overrides);
  }

  /**
   * Reads a {@link Scenario#stored()} back with the help of its file. Whatever can hold a private
   * value, run code or name a host comes from the file. The load, the seed and the like stay those
   * of the run.
   */
  public Scenario completed(
      Map<String, Object> source, String fileOrBundledName, Overrides overrides) {
    Fields file = find(fileOrBundledName);
    Fields data = stored(source);
    for (String key : Parser.KEYS) {
      if (FROM_FILE.contains(key)
          || Setting.all(data.get(key)).stream().anyMatch(Setting::isWithheld)) {
        data = file.has(key) ? data.with(key, file.get(key)) : data.without(key);
      }
    }
    return located(parse(data, overrides), fileOrBundledName);
  }

  /** The file that {@link #load} reads for this name; null for a bundled scenario. */
  public static @Nullable Path file(String fileOrBundledName) {
    Path file = Path.of(fileOrBundledName).toAbsolutePath();
    return isFile(file) ? file.normalize() : null;
  }

  /** Whether a bundled scenario has this value, which is then public. */
  static boolean isBundledText(String text) {
    return BundledTexts.ALL.contains(text);
  }

  /** Reads every bundled scenario, so it is loaded only when it is needed. */
  private static final class BundledTexts {
    static final Set<String> ALL =
        BUNDLED.stream()
            .flatMap(name -> bundled(name).texts())
            .map(text -> text.exact().strip())
            .collect(toSet());
  }

  private static Fields stored(Map<String, Object> source) {
    return PlainData.node(source, new Place("stored scenario", ""), 0).fields();
  }

  private static Scenario located(Scenario scenario, String fileOrBundledName) {
    Path file = file(fileOrBundledName);
    return file == null ? scenario : scenario.withFolder(file.getParent());
  }

  private Scenario parse(Fields data, Overrides overrides) {
    Fields changed = data;
    for (String set : overrides.sets()) {
      changed = Assignment.parse(set).applyTo(changed);
    }
    if (!overrides.only().isEmpty()) {
      changed = changed.with("only", Only.of(overrides.only()));
    }
    List<String> withheld =
        Setting.all(changed).stream().filter(Setting::isWithheld).map(Setting::key).toList();
    if (!withheld.isEmpty()) {
      throw new NotStoredException(withheld);
    }
    return new Parser(changed, catalog, new Environment(environment))
        .parse(!overrides.sets().isEmpty());
  }

  private static boolean isFile(Path path) {
    return Files.exists(path) && !Files.isDirectory(path);
  }

  private static Fields find(String name) {
    var place = new Place(name, "");
    try {
      Path path = Path.of(name);
      if (isFile(path)) {
        return read(Files.newInputStream(path), name, String.valueOf(path.getFileName()));
      }
      if (BUNDLED.contains(name.toLowerCase(Locale.ROOT))) {
        return bundled(name.toLowerCase(Locale.ROOT));
      }
      String missing = Files.isDirectory(path) ? "a folder, not a file" : "no such file";
      throw place.error(missing + ", and " + Choices.unknown("bundled scenario", name, BUNDLED));
    } catch (AccessDeniedException e) {
      throw place.error("no permission to read this file");
    } catch (IOException | InvalidPathException e) {
      throw place.error("cannot read this file: " + e.getMessage());
    }
  }

  private static Fields bundled(String name) {
    String file = name + ".yaml";
    try {
      return read(requireNonNull(Scenarios.class.getResourceAsStream(file), file), file, file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A scenario without a name takes its file's, so that its source is complete. */
  private static Fields read(InputStream in, String label, String fileName) throws IOException {
    byte[] bytes;
    try (in) {
      bytes = in.readNBytes(Limits.FILE_BYTES + 1);
    }
    Limits.check(new Place(label, ""), bytes.length, Limits.FILE_BYTES, "bytes in a scenario");
    Fields file = Yaml.read(bytes, line -> label + ":" + line, "").fields();
    int dot = fileName.lastIndexOf('.');
    return file.with("name", file.get("name", dot > 0 ? fileName.substring(0, dot) : fileName));
  }
}
