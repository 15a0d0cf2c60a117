package cbench.harness.cli;

import cbench.harness.BadUsage;
import cbench.harness.run.RunMethod;
import cbench.harness.session.CommandText;
import cbench.harness.session.Consent;
import cbench.harness.session.Session;
import cbench.harness.session.StoredScenario;
import cbench.harness.source.Plugins;
import cbench.harness.source.SharedFiles;
import cbench.reports.compare.Comparison;
import cbench.results.Results;
import cbench.results.store.ResultsFile;
import cbench.scenarios.Overrides;
import cbench.scenarios.Scenario;
import cbench.scenarios.read.ScenarioLoader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "reproduce", description = "Reruns a stored run and says which findings held.")
final class ReproduceCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "DIR", description = "A run's folder.")
  private Path folder = Path.of("");

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "SCENARIO",
      description = "The run's scenario, for the private values that were not stored.")
  private @Nullable String name;

  @Mixin private OutOption out = new OutOption();
  @Mixin private PluginOption plugin = new PluginOption();
  @Mixin private HostOptions hosts = new HostOptions();

  @Option(
      names = "--set",
      paramLabel = "KEY=VALUE",
      description = "Overrides a key, as in rounds=5.")
  private List<String> sets = new ArrayList<>();

  @Option(
      names = "--yes",
      description = "Agrees to the run's plug-ins, commands, JVM flags, JDKs and hosts.")
  private boolean yes;

  @Override
  public Integer call() throws IOException {
    Results stored = ResultsFile.read(folder);
    RunMethod method = RunMethod.of(stored.design(), false);
    SharedFiles share = name == null ? SharedFiles.read(folder).orElse(null) : null;
    Plugins plugins = plugins(share);
    ScenarioLoader scenarios = plugins.models().scenarios();
    Scenario scenario =
        name == null ? agreed(stored, share, scenarios) : completed(stored, name, scenarios);
    List<String> words =
        CommandText.begin("reproduce", folder.toAbsolutePath().normalize().toString(), name);
    words.addAll(plugin.words());
    words.addAll(hosts.words());
    Session.Done done =
        new Session(scenario, plugins, method, hosts.location())
            .start(out.folder(), CommandText.of(words, sets, scenario));
    System.out.println();
    System.out.println(Comparison.of(stored, done.results()).text(folder.toString(), "this run"));
    CompareCommand.privateValues(folder, done.folder().path()).ifPresent(System.out::println);
    return done.exitCode();
  }

  /** The jars of {@code --plugin} take the place of the shared ones. */
  private Plugins plugins(@Nullable SharedFiles share) throws IOException {
    if (share == null || !plugin.words().isEmpty()) {
      return plugin.load();
    }
    List<Path> jars = share.plugins().stream().map(folder::resolve).toList();
    Consent.obtainForPlugins(jars, yes);
    return new Plugins(jars);
  }

  private Scenario agreed(Results stored, @Nullable SharedFiles share, ScenarioLoader scenarios) {
    var overrides = new Overrides(sets, List.of());
    Scenario scenario =
        share == null
            ? StoredScenario.read(
                stored,
                scenarios,
                overrides,
                "name the scenario's file: cbench reproduce DIR SCENARIO. The run's command was "
                    + Consent.visible(stored.design().command()))
            : scenarios
                .fromSource(share.scenario(), overrides)
                .withFolder(folder.resolve(share.folder()).toAbsolutePath().normalize());
    Consent.obtain(scenario, yes);
    return scenario;
  }

  /** All that could run code comes from the user's own file, and so needs no consent. */
  private Scenario completed(Results stored, String file, ScenarioLoader scenarios) {
    Map<String, Object> data = StoredScenario.data(stored);
    Scenario scenario = scenarios.completed(data, file, new Overrides(sets, List.of()));
    // With --set the user chooses what differs, and the comparison lists it.
    for (String key : sets.isEmpty() ? ScenarioLoader.FROM_FILE : List.<String>of()) {
      if (data.containsKey(key) != scenario.source().containsKey(key)
          || !StoredScenario.agree(data.get(key), scenario.source().get(key))) {
        throw new BadUsage(
            "'%s' in %s is not as in that run; repeat any --set of its command: %s"
                .formatted(key, file, Consent.visible(stored.design().command())));
      }
    }
    return scenario;
  }
}
