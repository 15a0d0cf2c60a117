package cbench.harness.cli;

import cbench.harness.session.ExitCode;
import cbench.scenarios.schema.Schema;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "schema", description = "Prints the JSON Schema of scenarios, for an editor.")
final class SchemaCommand implements Callable<Integer> {
  @Mixin private PluginOption plugin = new PluginOption();

  @Override
  public Integer call() throws IOException {
    System.out.println(Schema.of(plugin.load().models().descriptions()));
    return ExitCode.TRUSTWORTHY;
  }
}
