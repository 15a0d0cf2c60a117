package cbench.harness.cli;

import static java.util.Objects.requireNonNull;

import cbench.harness.session.ExitCode;
import cbench.harness.session.Session;
import cbench.results.Results;
import cbench.results.store.ResultsFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "report", description = "Draws every output again from stored results.")
final class ReportCommand implements Callable<Integer> {
  @Parameters(paramLabel = "DIR", description = "A run's folder.")
  private Path folder = Path.of("");

  @Override
  public Integer call() {
    Results results = ResultsFile.read(folder);
    Session.draw(
        Files.isDirectory(folder) ? folder : requireNonNull(folder.toAbsolutePath().getParent()),
        results);
    return ExitCode.TRUSTWORTHY;
  }
}
