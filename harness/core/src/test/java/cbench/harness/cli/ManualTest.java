package cbench.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.harness.ThisMachine;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

final class ManualTest {
  @Test
  void theManualHasEveryCommandAndOption() throws IOException {
    var manual = new StringBuilder();
    for (String page : List.of("commands", "gate", "hosts", "import", "predict")) {
      manual.append(Files.readString(ThisMachine.file("docs/" + page + ".md")));
    }
    for (CommandLine subcommand : new CommandLine(Main.class).getSubcommands().values()) {
      CommandSpec command = subcommand.getCommandSpec();
      if (!command.usageMessage().hidden()) {
        assertThat(manual).contains("`" + command.name());
        if (!command.name().equals("load")) {
          command
              .options()
              .forEach(option -> assertThat(manual).contains("`" + option.longestName()));
        }
      }
    }
  }
}
