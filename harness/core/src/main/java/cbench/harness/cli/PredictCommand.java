package cbench.harness.cli;

import cbench.harness.plan.ModelRegistry;
import cbench.harness.session.CommandText;
import cbench.harness.session.Prediction;
import cbench.scenarios.Scenario;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "predict",
    description = "Simulates a scenario, and writes its report as a prediction.")
final class PredictCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "SCENARIO",
      completionCandidates = CompletionCommand.BundledNames.class,
      description = "A file or a bundled name.")
  private String name = "";

  @Mixin private OutOption out = new OutOption();
  @Mixin private PluginOption plugin = new PluginOption();
  @Mixin private ScenarioOptions changes = new ScenarioOptions();

  @Override
  public Integer call() throws IOException {
    ModelRegistry models = plugin.load().models();
    Scenario scenario = models.scenarios().load(name, changes.overrides());
    List<String> words = CommandText.begin("predict", name);
    words.addAll(changes.onlyWords());
    words.addAll(plugin.words());
    return Prediction.write(
        scenario,
        models,
        changes.sizer(name, scenario, plugin, models),
        out.folder(),
        CommandText.of(words, changes.overrides().sets(), scenario));
  }
}
