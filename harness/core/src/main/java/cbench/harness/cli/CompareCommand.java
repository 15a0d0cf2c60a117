package cbench.harness.cli;

import cbench.reports.Comparison;
import cbench.reports.Store;
import java.nio.file.Path;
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
    Comparison comparison = Comparison.of(Store.read(first), Store.read(second));
    System.out.println(comparison.text(first.toString(), second.toString()));
    return comparison.comparable() ? Exit.TRUSTWORTHY : Exit.BAD_USAGE;
  }
}
