package cbench.harness.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

final class OutOption {
  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where to write. Default: a new folder under results/.")
  private @Nullable Path folder;

  @Nullable Path folder() {
    return folder;
  }
}
