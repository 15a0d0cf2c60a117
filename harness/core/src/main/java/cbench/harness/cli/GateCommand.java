package cbench.harness.cli;

import cbench.harness.BadUsage;
import cbench.harness.host.MachineLock;
import cbench.harness.host.Wants;
import cbench.harness.plan.Models;
import cbench.harness.plan.Plan;
import cbench.harness.remote.Hosts;
import cbench.harness.run.Driver;
import cbench.harness.run.Folder;
import cbench.harness.run.Method;
import cbench.harness.run.Run;
import cbench.harness.source.Builds;
import cbench.harness.source.Plugins;
import cbench.harness.source.Revision;
import cbench.harness.trial.Deployment;
import cbench.reports.GateText;
import cbench.reports.GateVerdict;
import cbench.reports.OutputFile;
import cbench.reports.data.Gate;
import cbench.reports.data.Results;
import cbench.scenarios.Overrides;
import cbench.scenarios.Scenario;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "gate", description = "Says whether a candidate is slower than a baseline.")
final class GateCommand implements Callable<Integer> {

  @Parameters(
      paramLabel = "SCENARIO",
      completionCandidates = CompletionCommand.BundledNames.class,
      description = "A file or a bundled name.")
  private String name = "";

  @Option(
      names = "--baseline",
      paramLabel = "NAME",
      description = "A contender. Default: the first of two.")
  private @Nullable String baseline;

  @Option(
      names = "--candidate",
      paramLabel = "NAME",
      description = "A contender. Default: the second of two; with --against, every one.")
  private @Nullable String candidate;

  @Option(
      names = "--against",
      paramLabel = "GIT_REF",
      description = "Builds the baseline from this revision of the scenario's repository.")
  private @Nullable String against;

  @Option(
      names = "--threshold",
      paramLabel = "PERCENT",
      description = "The least slow-down that fails. Default: 5%%.")
  private String threshold = "5%";

  @Option(
      names = "--metric",
      paramLabel = "NAME",
      split = ",",
      description = "Gates these in place of CPU per request, the median and saturated throughput.")
  private List<String> metrics = new ArrayList<>();

  @Option(
      names = "--budget",
      paramLabel = "TIME",
      description = "For measuring; builds don't count. Default: 5m.")
  private String budget = "5m";

  @Option(
      names = "--set",
      paramLabel = "KEY=VALUE",
      description = "Overrides a key, as in load.duration=2s.")
  private List<String> sets = new ArrayList<>();

  @Mixin private OutOption out = new OutOption();
  @Mixin private PluginOption plugin = new PluginOption();

  @Override
  public Integer call() throws IOException {
    if (against != null && baseline != null) {
      throw new BadUsage(
          "--against is the baseline; leave out --baseline, and name the contender with --candidate");
    }
    var terms = new GateTerms(threshold, metrics, budget);
    Plugins plugins = plugin.load();
    Models models = plugins.models();
    var only = new ArrayList<String>();
    if (candidate != null && (against != null || baseline != null)) {
      only.add(candidate);
      if (baseline != null) {
        only.add(baseline);
      }
    }
    Scenario scenario = models.scenarios().load(name, new Overrides(sets, only));
    Hosts hosts = Hosts.here();
    Plan plan = terms.narrow(Plan.of(scenario, models, hosts.machine()));
    Session.check(plan, plugins);
    Folder.checkFree(out.folder());
    Deployment.checkInstalled(plan, Wants::lack);
    Results results;
    if (against == null) {
      Gate.Match match = GateTerms.match(plan, baseline, candidate);
      results = measure(plan, hosts, () -> terms.gate(List.of(match), List.of()));
    } else {
      try (var revision = new Revision(plan, against)) {
        results =
            measure(revision.plan(), hosts, () -> terms.gate(revision.matches(), revision.notes()));
      }
    }
    String summary = System.getenv("GITHUB_STEP_SUMMARY");
    if (summary != null && !summary.isEmpty()) {
      OutputFile.append(Path.of(summary), GateText.markdown(results) + "\n");
    }
    return Exit.of(GateVerdict.of(results).outcome());
  }

  /** What a gate is asked; it may rest on what was built. */
  private interface Question {
    Gate get() throws IOException;
  }

  private Results measure(Plan plan, Hosts hosts, Question question) throws IOException {
    try (var _ = new MachineLock()) {
      Folder folder = Folder.create(out.folder(), plan.scenario().name() + "-gate");
      Builds.run(plan, folder.logs());
      Gate gate = question.get();
      gate.notes().forEach(note -> System.err.println(Consent.visible(note)));
      Results results =
          new Run(plan, hosts, folder, new Method(Driver.CBENCH, false))
              .start(command(plan.scenario()), gate);
      ReportCommand.draw(folder.path(), results);
      return results;
    }
  }

  private String command(Scenario scenario) {
    var words = new ArrayList<>(List.of("./cbench", "gate", CommandText.scenario(name)));
    var options = new LinkedHashMap<String, @Nullable String>();
    options.put("--baseline", baseline);
    options.put("--candidate", candidate);
    options.put("--against", against);
    options.put("--threshold", threshold);
    options.put("--metric", metrics.isEmpty() ? null : String.join(",", metrics));
    options.put("--budget", budget);
    options.forEach(
        (option, value) -> {
          if (value != null) {
            words.add(option);
            words.add(value);
          }
        });
    words.addAll(plugin.words());
    return CommandText.of(words, sets, scenario);
  }
}
