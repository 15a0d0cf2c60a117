package cbench.harness.cli;

import cbench.harness.plan.ModelRegistry;
import cbench.harness.predict.Sizer;
import cbench.harness.session.CommandText;
import cbench.scenarios.Overrides;
import cbench.scenarios.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Option;

/** The options with which {@code run} and {@code predict} change a scenario. */
final class ScenarioOptions {
  @Option(
      names = "--only",
      paramLabel = "NAME",
      split = ",(?![^\\[]*\\])",
      splitSynopsisLabel = ",",
      description = "Takes only these contenders.")
  private List<String> only = new ArrayList<>();

  @Option(
      names = "--set",
      paramLabel = "KEY=VALUE",
      description = "Overrides a key, as in load.duration=10s.")
  private List<String> sets = new ArrayList<>();

  Overrides overrides() {
    return new Overrides(sets, only);
  }

  /** Returns {@code --only} as a report gives it. */
  List<String> onlyWords() {
    return only.isEmpty() ? List.of() : List.of("--only", String.join(",", only));
  }

  /** Returns a sizer whose confirming commands run the scenario of this name. */
  Sizer sizer(String name, Scenario scenario, PluginOption plugin, ModelRegistry models) {
    List<String> words = CommandText.begin("run", name);
    words.addAll(plugin.words());
    return new Sizer(
        models,
        further ->
            Optional.of(
                CommandText.of(words, sets, scenario) + " " + CommandText.of(List.of(), further)));
  }
}
