package cbench.harness.cli;

import cbench.api.Description;
import cbench.api.Model;
import cbench.api.Option;
import cbench.api.Step;
import cbench.harness.session.ExitCode;
import cbench.scenarios.yaml.ScenarioFiles;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help;
import picocli.CommandLine.Mixin;

@Command(name = "list", description = "Lists the models, their options and the bundled scenarios.")
final class ListCommand implements Callable<Integer> {
  private static final int WIDTH = 100;

  @Mixin private PluginOption plugin = new PluginOption();

  @Override
  public Integer call() throws IOException {
    Help.TextTable models = table(26);
    for (Model model : plugin.load().models().all()) {
      Description description = model.describe();
      models.addRowValues(description.name(), description.summary());
      for (Option option : description.options()) {
        models.addRowValues(
            "  " + option.name() + ": " + option.fallback(),
            option.summary() + ". Takes " + option.accepted() + ".");
      }
      // A sequence has no key in a scenario: it is a branch of 'parallel'.
      description.unsupported().entrySet().stream()
          .filter(step -> step.getKey() != Step.Kind.SEQUENCE)
          .forEach(
              step ->
                  models.addRowValues("  (no " + step.getKey().key() + " step)", step.getValue()));
      models.addEmptyRow();
    }
    Help.TextTable scenarios = table(34);
    ScenarioFiles.bundled()
        .forEach(bundled -> scenarios.addRowValues(bundled.name(), bundled.description()));
    System.out.print(
        "Models, with their options and defaults\n\n" + models + "Scenarios\n\n" + scenarios);
    return ExitCode.TRUSTWORTHY;
  }

  static Help.TextTable table(int nameWidth) {
    Help.TextTable table =
        Help.TextTable.forColumns(
            Help.defaultColorScheme(Help.Ansi.OFF),
            new Help.Column(nameWidth, 2, Help.Column.Overflow.SPAN),
            new Help.Column(WIDTH - nameWidth, 0, Help.Column.Overflow.WRAP));
    table.indentWrappedLines = 0;
    return table;
  }
}
