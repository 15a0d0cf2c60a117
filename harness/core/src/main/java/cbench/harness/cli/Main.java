package cbench.harness.cli;

import static java.util.Objects.requireNonNull;

import cbench.harness.BadUsage;
import cbench.harness.CannotMeasure;
import cbench.harness.Installation;
import cbench.harness.session.ExitCode;
import cbench.results.store.BadResultsException;
import cbench.scenarios.ScenarioException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The entry point of the {@code cbench} command. */
@Command(
    name = "cbench",
    description = "Benchmarks and compares concurrency models.",
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    versionProvider = Main.Version.class,
    sortOptions = false,
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      RunCommand.class,
      GateCommand.class,
      ImportCommand.class,
      PredictCommand.class,
      LoadCommand.class,
      ServeCommand.class,
      ReportCommand.class,
      CompareCommand.class,
      ReproduceCommand.class,
      MicroCommand.class,
      ListCommand.class,
      DoctorCommand.class,
      SchemaCommand.class,
      CompletionCommand.class,
      RoleCommand.class,
    })
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    Locale.setDefault(Locale.ROOT);
    System.exit(
        new CommandLine(new Main())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExpandAtFiles(false)
            .setParameterExceptionHandler(Main::misused)
            .setExecutionExceptionHandler((error, _, _) -> failed(error))
            .execute(arguments));
  }

  private static int misused(CommandLine.ParameterException error, String[] arguments) {
    CommandLine command = error.getCommandLine();
    if (arguments.length == 0) {
      command.usage(command.getErr());
    } else {
      System.err.println("cbench: " + error.getMessage());
      CommandLine.UnmatchedArgumentException.printSuggestions(error, command.getErr());
      System.err.println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
    }
    return ExitCode.BAD_USAGE;
  }

  private static int failed(Exception error) throws Exception {
    return switch (error) {
      case BadUsage _, ScenarioException _, BadResultsException _ ->
          say(error.getMessage(), ExitCode.BAD_USAGE);
      case CannotMeasure _ -> say(error.getMessage(), ExitCode.COULD_NOT_MEASURE);
      case UncheckedIOException wrapped -> failed(requireNonNull(wrapped.getCause()));
      case AccessDeniedException denied ->
          say("permission denied: " + denied.getFile(), ExitCode.COULD_NOT_MEASURE);
      case NoSuchFileException missing ->
          say("no such file: " + missing.getFile(), ExitCode.COULD_NOT_MEASURE);
      case FileAlreadyExistsException taken ->
          say("a file is in the way: " + taken.getFile(), ExitCode.COULD_NOT_MEASURE);
      case IOException _ -> say(error.getMessage(), ExitCode.COULD_NOT_MEASURE);
      default -> throw error;
    };
  }

  private static int say(@Nullable String message, int exitCode) {
    System.err.println("cbench: " + message);
    return exitCode;
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"cbench " + Installation.version()};
    }
  }
}
