package cbench.harness.cli;

import cbench.harness.BadUsage;
import cbench.harness.plan.ModelRegistry;
import cbench.harness.run.Driver;
import cbench.harness.run.RunFolder;
import cbench.harness.run.RunMethod;
import cbench.harness.run.RunState;
import cbench.harness.session.CommandText;
import cbench.harness.session.Consent;
import cbench.harness.session.ExitCode;
import cbench.harness.session.PlanText;
import cbench.harness.session.Session;
import cbench.harness.session.StoredScenario;
import cbench.harness.source.Plugins;
import cbench.results.Results;
import cbench.results.store.ResultsFile;
import cbench.scenarios.Contender;
import cbench.scenarios.Overrides;
import cbench.scenarios.Scenario;
import cbench.scenarios.expand.ScenarioSource;
import cbench.scenarios.yaml.ScenarioFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "run", description = "Runs a scenario and writes its report.")
final class RunCommand implements Callable<Integer> {
  private static final Duration QUICK = Duration.ofMillis(400);
  private static final String SAME_COMMAND = "add --resume to the command that started the run";

  @Parameters(
      arity = "0..1",
      paramLabel = "SCENARIO",
      completionCandidates = CompletionCommand.BundledNames.class,
      description = "A file or a bundled name. Default: baseline.")
  private @Nullable String name;

  @Mixin private OutOption out = new OutOption();
  @Mixin private PluginOption plugin = new PluginOption();
  @Mixin private HostOptions hosts = new HostOptions();

  @Option(names = "--quick", description = "One short round: figures, but no verdicts.")
  private boolean quick;

  @Mixin private ScenarioOptions changes = new ScenarioOptions();

  @Option(
      names = "--dry-run",
      description = "Shows the plan and its expected time, and starts nothing.")
  private boolean dryRun;

  @Option(
      names = "--resume",
      description = "Finishes the run in --out, or the latest under results/.")
  private boolean resume;

  @Option(
      names = "--yes",
      description = "With --resume: agrees to the run's JVM flags, JDKs and hosts.")
  private boolean yes;

  @Option(
      names = "--driver",
      paramLabel = "NAME",
      description = "What sends the load: cbench (the default) or gatling.")
  private @Nullable Driver driver;

  @Option(
      names = RunMethod.PROFILE,
      description =
          "Adds a JFR recording and a flame graph of each contender, from an extra trial.")
  private boolean profile;

  @Option(
      names = "--share",
      description =
          "Copies the scenario, passwords and all, the files it names and the plug-ins into the results.")
  private boolean share;

  @Override
  public Integer call() throws IOException {
    Plugins plugins = plugin.load();
    if (resume) {
      return resume(plugins);
    }
    Scenario scenario = scenario(plugins.models());
    Session session =
        session(scenario, plugins, new RunMethod(driver == null ? Driver.CBENCH : driver, profile));
    return dryRun ? show(session) : session.start(out.folder(), command(scenario)).exitCode();
  }

  private Session session(Scenario scenario, Plugins plugins, RunMethod method) throws IOException {
    var session = new Session(scenario, plugins, method, hosts.location());
    if (name != null) {
      session.sizeWith(changes.sizer(name, scenario, plugin, plugins.models()));
    }
    if (share) {
      session.share(name == null ? null : ScenarioFiles.file(name));
    }
    return session;
  }

  private static int show(Session session) {
    System.out.print(PlanText.of(session.plan()));
    return ExitCode.TRUSTWORTHY;
  }

  private int resume(Plugins plugins) throws IOException {
    ModelRegistry models = plugins.models();
    Path named = out.folder();
    RunFolder folder = named == null ? RunFolder.latest() : new RunFolder(named);
    Results stored = ResultsFile.read(folder.path());
    RunMethod method =
        RunMethod.of(
            stored.design(), profile || RunState.read(folder).map(RunState::profile).orElse(false));
    Scenario scenario;
    if (name != null || quick || !changes.overrides().equals(Overrides.NONE)) {
      scenario = scenario(models);
      if (stored.format() == Results.FORMAT
          && !ResultsFile.json(new ScenarioSource(scenario).stored())
              .equals(ResultsFile.json(stored.scenario()))) {
        throw new BadUsage(
            folder.path()
                + " holds a run of another scenario, or with other options: "
                + Consent.visible(stored.design().command()));
      }
    } else {
      scenario = StoredScenario.read(stored, models.scenarios(), Overrides.NONE, SAME_COMMAND);
      if (scenario.variants().stream()
          .flatMap(variant -> variant.contenders().stream())
          .anyMatch(Contender.Command.class::isInstance)) {
        throw new BadUsage(
            "that run's commands run in its scenario's folder, which is not stored; "
                + SAME_COMMAND);
      }
      if (!dryRun) {
        Consent.obtain(scenario, yes);
      }
    }
    if (driver != null && driver != method.driver()) {
      throw new BadUsage(
          "that run's driver is %s, and two drivers' figures can't be mixed"
              .formatted(method.driver().label()));
    }
    Session session = session(scenario, plugins, method);
    return dryRun ? show(session) : session.resume(folder).exitCode();
  }

  private Scenario scenario(ModelRegistry models) {
    Scenario scenario =
        models.scenarios().load(name == null ? "baseline" : name, changes.overrides());
    Duration shortest =
        Stream.concat(Stream.of(QUICK), scenario.variants().stream().map(v -> v.load().duration()))
            .min(Comparator.naturalOrder())
            .orElseThrow();
    return quick ? models.scenarios().quick(scenario, 1, shortest) : scenario;
  }

  private String command(Scenario scenario) {
    List<String> words = CommandText.begin("run", name);
    if (quick) {
      words.add("--quick");
    }
    words.addAll(changes.onlyWords());
    if (driver == Driver.GATLING) {
      words.addAll(List.of("--driver", driver.label()));
    }
    if (profile) {
      words.add(RunMethod.PROFILE);
    }
    words.addAll(plugin.words());
    words.addAll(hosts.words());
    return CommandText.of(words, changes.overrides().sets(), scenario);
  }
}
