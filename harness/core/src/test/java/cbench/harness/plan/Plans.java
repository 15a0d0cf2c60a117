package cbench.harness.plan;

import cbench.harness.host.Machine;
import cbench.scenarios.Overrides;
import cbench.scenarios.Scenario;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Plans from scenario text, for tests. */
public final class Plans {
  public static final Machine TWO_CORES =
      new Machine(
          "Linux", "amd64", null, List.of(List.of(0), List.of(1)), true, null, 20_000, 28_000);

  private Plans() {}

  public static Plan of(String yaml, Models models, Machine machine) {
    try {
      Path file = Files.createTempFile("scenario", ".yaml");
      Scenario scenario =
          models.scenarios().load(Files.writeString(file, yaml).toString(), Overrides.NONE);
      Files.delete(file);
      return Plan.of(scenario, models, machine);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static Plan of(String yaml) {
    return of(yaml, Models.installed(), TWO_CORES);
  }
}
