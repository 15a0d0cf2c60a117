package cbench.harness.server;

import cbench.harness.backend.Backend;
import cbench.harness.data.DataStore;
import cbench.harness.load.Generator;
import cbench.harness.os.CpuPlacement;
import cbench.harness.supervisor.Host;
import java.util.List;
import java.util.function.Consumer;

/**
 * The processes and the calibration that all trials of a run share.
 *
 * @param generator sends the warm-up, and times the CPU step
 * @param driver sends the measured load
 * @param parking takes true to let the harness's CPUs sleep, and false to have them spin again
 * @param stores those of the generator and of the driver
 * @param roundsPerMs the calibrated speed of the CPU step
 * @param ambientPct the foreign load on the server's cores before the run
 */
public record Testbed(
    Host host,
    Backend backend,
    Generator generator,
    Driver driver,
    Consumer<Boolean> parking,
    CpuPlacement placement,
    Addresses addresses,
    List<DataStore> stores,
    RunValues values,
    double roundsPerMs,
    double ambientPct) {

  /** A generator with the name under which its measurements are stored. */
  public record Driver(String name, Generator generator) {}

  /** Where the server and the backend listen. */
  public record Addresses(String server, String backend) {}
}
