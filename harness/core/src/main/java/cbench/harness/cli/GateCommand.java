package cbench.harness.cli;

import cbench.harness.BadUsage;
import cbench.harness.plan.ModelRegistry;
import cbench.harness.plan.Plan;
import cbench.harness.remote.Hosts;
import cbench.harness.run.Driver;
import cbench.harness.run.RunMethod;
import cbench.harness.schedule.Pairs;
import cbench.harness.session.CommandText;
import cbench.harness.session.Consent;
import cbench.harness.session.RunLocation;
import cbench.harness.session.Session;
import cbench.harness.source.Plugins;
import cbench.harness.source.Revision;
import cbench.reports.text.GateText;
import cbench.results.Gate;
import cbench.results.store.OutputFile;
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
      description = "Gates these in place of the default metrics.")
  private List<String> metrics = new ArrayList<>();

  @Option(
      names = "--budget",
      paramLabel = "TIME",
      description = "For measuring; builds don't count. Default: 5m.")
  private String budget = "5m";

  @Option(
      names = "--accept-answers",
      description = "Accepts other statuses and body sizes than the baseline gives.")
  private boolean acceptAnswers;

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
    var gate = new GateOptions(threshold, metrics, budget);
    Plugins plugins = plugin.load();
    ModelRegistry models = plugins.models();
    var only = new ArrayList<String>();
    if (candidate != null && (against != null || baseline != null)) {
      only.add(candidate);
      if (baseline != null) {
        only.add(baseline);
      }
    }
    Scenario scenario = models.scenarios().load(name, new Overrides(sets, only));
    var here = new RunLocation.Fixed(Hosts.here());
    var method = new RunMethod(Driver.CBENCH, false);
    Plan plan = gate.narrow(here.plan(scenario, models, method));
    Session.Done done;
    try (Revision revision = against == null ? null : new Revision(plan, against)) {
      Plan both = revision == null ? plan : revision.plan();
      List<Gate.Match> matches =
          revision == null
              ? List.of(GateOptions.match(plan, baseline, candidate))
              : revision.matches();
      done =
          new Session(both, plugins, method, here)
              .start(
                  out.folder(),
                  scenario.name() + "-gate",
                  command(scenario),
                  _ -> {
                    List<String> notes = revision == null ? List.of() : revision.notes();
                    notes.forEach(note -> System.err.println(Consent.visible(note)));
                    return new Pairs(both, gate.gate(matches, notes, acceptAnswers));
                  });
    }
    String summary = System.getenv("GITHUB_STEP_SUMMARY");
    if (summary != null && !summary.isEmpty()) {
      OutputFile.append(Path.of(summary), GateText.markdown(done.results()) + "\n");
    }
    return done.exitCode();
  }

  private String command(Scenario scenario) {
    List<String> words = CommandText.begin("gate", name);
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
    if (acceptAnswers) {
      words.add("--accept-answers");
    }
    words.addAll(plugin.words());
    return CommandText.of(words, sets, scenario);
  }
}
