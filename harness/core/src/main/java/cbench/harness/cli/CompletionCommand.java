package cbench.harness.cli;

import static java.util.Objects.requireNonNull;

import cbench.harness.plan.ModelRegistry;
import cbench.scenarios.Bundled;
import cbench.scenarios.yaml.ScenarioFiles;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(name = "completion", description = "Prints a completion script for bash and zsh.")
final class CompletionCommand implements Runnable {
  @CommandLine.Spec private CommandLine.Model.@Nullable CommandSpec spec;

  @Override
  public void run() {
    System.out.print(AutoComplete.bash("cbench", requireNonNull(spec).root().commandLine()));
  }

  static final class BundledNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return ScenarioFiles.bundled().stream().map(Bundled::name).iterator();
    }
  }

  static final class ModelNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return ModelRegistry.installed().all().stream()
          .map(model -> model.describe().name())
          .iterator();
    }
  }
}
