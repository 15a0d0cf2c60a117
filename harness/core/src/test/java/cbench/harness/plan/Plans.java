package cbench.harness.plan;

import cbench.harness.os.Machine;
import cbench.harness.os.Machines;
import cbench.scenarios.Overrides;
import cbench.scenarios.Scenario;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Plans from scenario text, for tests. */
public final class Plans {
  public static final Machine TWO_CORES = Machines.of(Machines.cores(2, 1), true, null);

  private Plans() {}

  public static Plan of(String yaml, ModelRegistry models, Machine machine) {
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
    return of(yaml, ModelRegistry.installed(), TWO_CORES);
  }
}
