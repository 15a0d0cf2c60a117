package cbench.harness.cli;

import cbench.harness.run.RunFolder;
import cbench.harness.run.RunState;
import cbench.harness.session.Consent;
import cbench.harness.session.ExitCode;
import cbench.reports.compare.Comparison;
import cbench.results.store.ResultsFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "compare", description = "Shows two stored runs side by side.")
final class CompareCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "DIR", description = "The first run's folder.")
  private Path first = Path.of("");

  @Parameters(index = "1", paramLabel = "DIR", description = "The second run's folder.")
  private Path second = Path.of("");

  @Override
  public Integer call() {
    Comparison comparison = Comparison.of(ResultsFile.read(first), ResultsFile.read(second));
    System.out.println(comparison.text(first.toString(), second.toString()));
    privateValues(first, second).ifPresent(System.out::println);
    return comparison.comparable() ? ExitCode.TRUSTWORTHY : ExitCode.BAD_USAGE;
  }

  /** Says whether the values that results leave out differ. Only both runs' logs can tell. */
  static Optional<String> privateValues(Path first, Path second) {
    RunState a = RunState.read(new RunFolder(first)).orElse(null);
    RunState b = RunState.read(new RunFolder(second)).orElse(null);
    if (a == null || b == null || (a.values().isEmpty() && b.values().isEmpty())) {
      return Optional.empty();
    }
    List<String> keys = a.differingValues(b);
    return Optional.of(
        keys.isEmpty()
            ? "The values that were not stored are the same in both runs."
            : Consent.visible("Values that were not stored differ: " + String.join(", ", keys)));
  }
}
