package cbench.harness.cli;

import cbench.harness.run.Method;
import cbench.harness.source.Plugins;
import cbench.reports.Comparison;
import cbench.reports.Store;
import cbench.reports.data.Results;
import cbench.scenarios.Overrides;
import cbench.scenarios.Scenario;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "reproduce", description = "Reruns a stored run and says which findings held.")
final class ReproduceCommand implements Callable<Integer> {
  @Parameters(paramLabel = "DIR", description = "A run's folder.")
  private Path folder = Path.of("");

  @Mixin private OutOption out = new OutOption();
  @Mixin private PluginOption plugin = new PluginOption();
  @Mixin private HostOptions hosts = new HostOptions();

  @Option(
      names = "--set",
      paramLabel = "KEY=VALUE",
      description = "Overrides a key, such as a secret that was not stored.")
  private List<String> sets = new ArrayList<>();

  @Option(names = "--yes", description = "Agrees to the run's commands, JVM flags, JDKs and hosts.")
  private boolean yes;

  @Override
  public Integer call() throws IOException {
    Results stored = Store.read(folder);
    Plugins plugins = plugin.load();
    Scenario scenario =
        plugins.models().scenarios().fromSource(stored.scenario(), new Overrides(sets, List.of()));
    var method = new Method(Method.of(stored.design()).driver(), false);
    Consent.obtain(scenario, yes, "add --set, as in --set 'contenders.NAME.jvm=[-Dkey=value]'");
    var session = new Session(scenario, plugins, method, hosts.venue());
    String name = String.valueOf(folder.toAbsolutePath().normalize().getFileName());
    Session.Done done =
        session.start(
            out.folder(),
            CommandText.of(
                Stream.of(List.of("./cbench", "reproduce", name), plugin.words(), hosts.words())
                    .flatMap(List::stream)
                    .toList(),
                sets));
    System.out.println();
    System.out.println(Comparison.of(stored, done.results()).text(folder.toString(), "this run"));
    return done.exitCode();
  }
}
