package cbench.harness.cli;

import cbench.harness.Installation;
import cbench.harness.run.RunFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "micro", description = "Runs JMH benchmarks of the operations under the models.")
final class MicroCommand implements Callable<Integer> {
  @Parameters(
      arity = "0..1",
      paramLabel = "FILTER",
      description = "Runs only the benchmarks whose names match this regular expression.")
  private String filter = "";

  @Mixin private OutOption destination = new OutOption();

  @Option(names = "--quick", description = "One short fork of each: rough figures.")
  private boolean quick;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Path out = destination.folder();
    RunFolder.checkFree(out);
    var command =
        new ArrayList<>(
            Installation.command(
                Installation.classpath("harness/micro"),
                "cbench.harness.micro.Suite",
                List.of(
                    "-Djava.awt.headless=true",
                    "-Djava.io.tmpdir=" + System.getProperty("java.io.tmpdir"))));
    command.addAll(List.of(filter, String.valueOf(quick), out == null ? "" : out.toString()));
    // The suite ends when this pipe closes.
    return new ProcessBuilder(command)
        .inheritIO()
        .redirectInput(ProcessBuilder.Redirect.PIPE)
        .start()
        .waitFor();
  }
}
