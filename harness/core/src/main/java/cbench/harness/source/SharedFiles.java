package cbench.harness.source;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import cbench.harness.JsonFile;
import cbench.results.store.OutputFile;
import cbench.results.store.ResultsFile;
import cbench.scenarios.Scenario;
import cbench.scenarios.expand.ScenarioSource;
import cbench.scenarios.expand.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code run --share} adds to a run's folder, so that {@code reproduce} needs nothing else.
 * The paths are relative to the run's folder.
 *
 * @param scenario with its private values, and with the changes of the command line
 * @param folder the copy of the scenario's folder, in which commands run
 */
public record SharedFiles(Map<String, Object> scenario, String folder, List<String> plugins) {
  private static final String INDEX = "share/run.json";
  private static final Set<String> WITH_FILES = Set.of("contenders", "data");
  private static final Set<String> WITHOUT_FILES =
      Set.of("name", "model", "ready", "url", "sni", "order");

  /** Returns nothing if the run was not shared. */
  public static Optional<SharedFiles> read(Path run) {
    return JsonFile.read(run.resolve(INDEX), SharedFiles.class);
  }

  /**
   * Copies the scenario's file, the contenders' and data files that it names by relative paths, and
   * the jars.
   *
   * @param file null for a bundled scenario
   * @return the lines that tell the user what was copied
   */
  public static List<String> write(
      Path run, Scenario scenario, @Nullable Path file, List<Path> jars) throws IOException {
    Path folder = Objects.requireNonNullElse(scenario.folder(), Path.of("").toAbsolutePath());
    var files = new LinkedHashSet<Path>();
    Stream.ofNullable(file).filter(Files::isRegularFile).forEach(files::add);
    var left = new ArrayList<String>();
    for (String name : Artifacts.names(words(scenario))) {
      Path named = folder.resolve(name).normalize();
      if (!name.startsWith("/") && !folder.startsWith(named)) {
        files.addAll(filesIn(named, run));
      } else if (Files.exists(named)) {
        left.add("Not copied, so reproduce will need its own: " + name);
      }
    }
    if (files.stream().anyMatch(ServerFiles::isCode)) {
      left.add(
          "Files that these load in turn were copied only if the scenario names their folder.");
    }
    // A name may reach up out of the scenario's folder, and must do so in the copy too.
    Path base = folder;
    for (Path each : files) {
      while (!each.startsWith(base)) {
        base = base.resolveSibling("");
      }
    }
    var copies = new ArrayList<String>();
    for (Path each : files) {
      copies.add(copy(each, run, "share/files/" + base.relativize(each)));
    }
    var plugins = new ArrayList<String>();
    for (Path jar : jars) {
      plugins.add(
          copy(jar, run, "share/plugins/" + (plugins.size() + 1) + "-" + jar.getFileName()));
    }
    var share =
        new SharedFiles(scenario.source(), "share/files/" + base.relativize(folder), plugins);
    Files.createDirectories(run.resolve(share.folder));
    JsonFile.write(run.resolve(INDEX), share);
    var lines = new ArrayList<>(List.of("Shared, with any passwords that they hold:"));
    Stream.of(List.of(INDEX), copies, plugins)
        .flatMap(List::stream)
        .forEach(name -> lines.add("  " + run.resolve(name)));
    lines.addAll(left);
    return lines;
  }

  /** A file that only a variable of the environment names is as private as that variable. */
  private static Stream<String> words(Scenario scenario) {
    return new ScenarioSource(scenario)
        .variedSettings().stream()
            .flatMap(List::stream)
            .filter(setting -> WITH_FILES.contains(setting.path().getFirst()))
            .filter(setting -> Collections.disjoint(setting.path(), WITHOUT_FILES))
            .map(Setting::text);
  }

  private static List<Path> filesIn(Path named, Path run) throws IOException {
    Path own = run.toAbsolutePath().normalize();
    if (!Files.exists(named) || Files.exists(named.resolve(ResultsFile.FILE))) {
      return List.of();
    }
    try (Stream<Path> all = Files.walk(named)) {
      return all.filter(each -> Files.isRegularFile(each) && !each.startsWith(own))
          .sorted()
          .toList();
    }
  }

  private static String copy(Path file, Path run, String name) throws IOException {
    Path copy = run.resolve(name);
    Files.createDirectories(copy.resolveSibling(""));
    OutputFile.write(copy, () -> Files.copy(file, copy, REPLACE_EXISTING));
    return name;
  }
}
