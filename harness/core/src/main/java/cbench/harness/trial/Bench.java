package cbench.harness.trial;

import cbench.harness.backend.Backend;
import cbench.harness.host.Host;
import cbench.harness.host.Placement;
import cbench.harness.load.Generator;
import java.util.function.Consumer;

/**
 * What trials run on.
 *
 * @param generator for warming up, and for timing the step
 * @param driver for the measurements
 * @param parking lets the harness's CPUs sleep, or has them spin again
 * @param roundsPerMs the calibrated speed of the CPU step
 * @param ambientPct the foreign load on the server's cores before the run
 */
public record Bench(
    Host host,
    Backend backend,
    Generator generator,
    Driver driver,
    Consumer<Boolean> parking,
    Placement placement,
    Addresses addresses,
    double roundsPerMs,
    double ambientPct) {

  /** A generator with the name under which its measurements are stored. */
  public record Driver(String name, Generator generator) {}

  /** Where the server and the backend listen. */
  public record Addresses(String server, String backend) {
    public static final Addresses LOCAL = new Addresses(Host.LOOPBACK, Host.LOOPBACK);
  }
}
