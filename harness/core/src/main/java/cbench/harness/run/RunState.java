package cbench.harness.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import cbench.harness.BadUsage;
import cbench.harness.JsonFile;
import cbench.harness.plan.Plan;
import cbench.harness.source.ServerFiles;
import cbench.scenarios.Scenario;
import cbench.scenarios.expand.ScenarioSource;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * What {@code --resume} and {@code compare} must know beyond the results. It is kept in {@code
 * logs/}, because a weak password can be guessed from any digest of it.
 *
 * @param directory the folder in which commands run
 * @param values a digest of each private value, and of each variable read from the environment
 * @param jars a digest of each plug-in, and of cbench's own jars
 * @param files a digest of each file that the user's servers may be made of
 */
@RecordBuilder
public record RunState(
    boolean profile,
    String directory,
    Map<String, String> values,
    Map<String, String> jars,
    Map<String, String> files)
    implements RunStateBuilder.With {
  private static final String FILE = "state.json";
  private static final int MOST_NAMED = 5;

  /** Call this once the plan's builds have run. */
  public static RunState of(Plan plan, boolean profile) {
    return new RunState(
        profile,
        directory(plan),
        values(plan.scenario()),
        ServerFiles.jars(plan),
        ServerFiles.own(plan));
  }

  /** Returns nothing if the folder came without its logs, or if its run kept no state. */
  public static Optional<RunState> read(RunFolder folder) {
    return JsonFile.read(file(folder), RunState.class);
  }

  public void write(RunFolder folder) throws IOException {
    JsonFile.write(folder.logs().resolve(FILE), this);
  }

  /** Throws {@link BadUsage} if {@code plan} would measure something else than this run did. */
  public void checkUnchanged(Plan plan) {
    if (!files.isEmpty() && !directory.equals(directory(plan))) {
      throw new BadUsage(
          "that run's servers are those in %s; name the scenario there".formatted(directory));
    }
    var now = new TreeMap<>(files);
    now.replaceAll((file, _) -> ServerFiles.digest(Path.of(file)));
    List<String> changed =
        Stream.of(
                differing(values, values(plan.scenario())),
                differing(jars, ServerFiles.jars(plan)),
                differing(files, now))
            .flatMap(List::stream)
            .toList();
    if (!changed.isEmpty()) {
      throw new BadUsage(
          "since that run began, these have changed: %s%s. Figures from before and after can't be mixed: undo the change, or start afresh"
              .formatted(
                  String.join(", ", changed.subList(0, Math.min(MOST_NAMED, changed.size()))),
                  changed.size() > MOST_NAMED
                      ? " and " + (changed.size() - MOST_NAMED) + " more"
                      : ""));
    }
  }

  /** Returns the keys of the private values that differ between two runs. */
  public List<String> differingValues(RunState other) {
    return differing(values, other.values);
  }

  /** Stops watching the data files that changed during the last trial, which the server wrote. */
  static void forgetOutputs(RunFolder folder) throws IOException {
    RunState state = read(folder).orElse(null);
    if (state == null) {
      return;
    }
    long saved = file(folder).toFile().lastModified();
    var inputs = new TreeMap<>(state.files);
    if (inputs.keySet().removeIf(name -> isOutput(Path.of(name), saved))) {
      state.withFiles(inputs).write(folder);
    }
  }

  private static boolean isOutput(Path file, long sinceMillis) {
    return (!Files.exists(file) || file.toFile().lastModified() > sinceMillis)
        && !ServerFiles.isCode(file);
  }

  private static String directory(Plan plan) {
    return plan.contenders().getFirst().origin().folder().toString();
  }

  private static Map<String, String> values(Scenario scenario) {
    var values = new TreeMap<String, String>();
    new ScenarioSource(scenario)
        .privateSettings()
        .forEach(setting -> values.put(setting.key(), setting.text()));
    scenario.secrets().forEach((name, value) -> values.put("${env:" + name + "}", value));
    values.replaceAll((_, text) -> UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString());
    return values;
  }

  private static List<String> differing(Map<String, String> a, Map<String, String> b) {
    return Stream.concat(a.keySet().stream(), b.keySet().stream())
        .distinct()
        .filter(key -> !Objects.equals(a.get(key), b.get(key)))
        .toList();
  }

  private static Path file(RunFolder folder) {
    return folder.path().resolve(RunFolder.LOGS).resolve(FILE);
  }
}
