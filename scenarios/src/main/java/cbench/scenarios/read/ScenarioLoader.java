package cbench.scenarios.read;

import cbench.api.Description;
import cbench.api.Units;
import cbench.scenarios.Overrides;
import cbench.scenarios.Scenario;
import cbench.scenarios.ScenarioException;
import cbench.scenarios.expand.Assignment;
import cbench.scenarios.expand.EnvironmentVariables;
import cbench.scenarios.expand.ScenarioSource;
import cbench.scenarios.expand.Setting;
import cbench.scenarios.keys.Key;
import cbench.scenarios.keys.ScenarioKeys;
import cbench.scenarios.yaml.Location;
import cbench.scenarios.yaml.Mapping;
import cbench.scenarios.yaml.PlainData;
import cbench.scenarios.yaml.ScenarioFiles;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Finds and reads scenarios. Every refusal is a {@link ScenarioException}. */
public final class ScenarioLoader {
  /** {@link #completed} always takes these keys from the file. */
  public static final List<String> FROM_FILE = ScenarioKeys.SCENARIO.names(Key.Trait.FROM_FILE);

  private final List<Description> models;
  private final Map<String, String> environment;

  public ScenarioLoader(List<Description> models) {
    this(models, System.getenv());
  }

  /** Takes the values of <code>${env:NAME}</code> from {@code environment}. */
  public ScenarioLoader(List<Description> models, Map<String, String> environment) {
    this.models = models;
    this.environment = environment;
  }

  /** Reads the file of that name if there is one, and otherwise the bundled scenario. */
  public Scenario load(String fileOrBundledName, Overrides overrides) {
    return located(parse(ScenarioFiles.find(fileOrBundledName), overrides), fileOrBundledName);
  }

  /**
   * Reads a {@link Scenario#source()} or a {@link ScenarioSource#stored()} back.
   *
   * @throws NotStoredException if it lacks private values that {@code overrides} do not supply
   */
  public Scenario fromSource(Map<String, Object> source, Overrides overrides) {
    return parse(stored(source), overrides);
  }

  /**
   * Reads a {@link ScenarioSource#stored()} back with the help of its file. Whatever can hold a
   * private value, run code or name a host comes from the file. The load, the seed and the like
   * stay those of the run.
   */
  public Scenario completed(
      Map<String, Object> source, String fileOrBundledName, Overrides overrides) {
    Mapping file = ScenarioFiles.find(fileOrBundledName);
    Mapping data = stored(source);
    for (String key : ScenarioKeys.SCENARIO.names()) {
      if (FROM_FILE.contains(key)
          || Setting.all(data.get(key)).stream().anyMatch(Setting::isWithheld)) {
        data = file.has(key) ? data.with(key, file.get(key)) : data.without(key);
      }
    }
    return located(parse(data, overrides), fileOrBundledName);
  }

  /**
   * Returns the same scenario with other rounds and another duration, and with its phases and
   * stalls shrunk to match. Its percentiles may lack the samples for a verdict.
   */
  public Scenario quick(Scenario scenario, int rounds, Duration duration) {
    var sets = List.of("rounds=" + rounds, "miniature=" + Units.duration(duration.toNanos()));
    return fromSource(scenario.source(), new Overrides(sets, List.of()))
        .withFolder(scenario.folder());
  }

  private static Mapping stored(Map<String, Object> source) {
    return PlainData.node(source, new Location("stored scenario", ""), 0).mapping();
  }

  private static Scenario located(Scenario scenario, String fileOrBundledName) {
    Path file = ScenarioFiles.file(fileOrBundledName);
    return file == null ? scenario : scenario.withFolder(file.getParent());
  }

  private Scenario parse(Mapping data, Overrides overrides) {
    Mapping changed = data;
    for (String set : overrides.sets()) {
      changed = Assignment.parse(set).applyTo(changed);
    }
    if (!overrides.only().isEmpty()) {
      changed = changed.with("only", ContenderFilter.of(overrides.only()));
    }
    List<String> withheld =
        Setting.all(changed).stream().filter(Setting::isWithheld).map(Setting::key).toList();
    if (!withheld.isEmpty()) {
      throw new NotStoredException(withheld);
    }
    var variables = new EnvironmentVariables(environment, changed.get("vary").mapping().keys());
    return new ScenarioReader(changed, models, variables).read(!overrides.sets().isEmpty());
  }
}
