package cbench.harness.run;

import static java.util.Objects.requireNonNull;

import cbench.harness.assess.MeasurementContext;
import cbench.harness.backend.Backend;
import cbench.harness.channel.RoleProcess;
import cbench.harness.data.DataStore;
import cbench.harness.load.Generator;
import cbench.harness.os.CpuPlacement;
import cbench.harness.os.Linux;
import cbench.harness.os.Machine;
import cbench.harness.plan.Plan;
import cbench.harness.remote.Hosts;
import cbench.harness.remote.SurveyedHost;
import cbench.harness.rig.Rig;
import cbench.harness.server.RunValues;
import cbench.harness.server.Testbed;
import cbench.harness.supervisor.Host;
import cbench.results.Environment;
import cbench.scenarios.BackendSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Starts the supervisor, the generator and the backend of one run, keeps them off the server's
 * cores, and ends them together.
 */
public final class HarnessProcesses implements AutoCloseable {
  private final ArrayDeque<RoleProcess> processes = new ArrayDeque<>();
  private final Map<SurveyedHost, RoleProcess> rigs = new HashMap<>();
  private final Hosts hosts;
  private final CpuPlacement placement;
  private final Host host;
  private final Rig.Setup generating;
  private final Path logs;
  private boolean awake;

  /** {@code spin} says whether the harness's cores are its own. */
  public HarnessProcesses(Hosts hosts, CpuPlacement placement, boolean spin, Path logs)
      throws IOException {
    this.hosts = hosts;
    this.placement = placement;
    this.logs = logs;
    generating = hosts.setup(hosts.generator(), placement, spin);
    processes.push(hosts.supervisor(logs));
    host = processes.getFirst().role(Host.class);
    if (!hosts.server().local()) {
      host.lock();
    }
    for (SurveyedHost site : List.of(hosts.generator(), hosts.backend())) {
      if (!rigs.containsKey(site)) {
        processes.push(hosts.rig(site, hosts.setup(site, placement, spin), logs));
        rigs.put(site, processes.getFirst());
      }
    }
    // This is the first call that waits for a local role, so their JVMs start side by side.
    host.pin(placement.harnessPins());
    if (besideServer()) {
      Linux.pinProcess(placement.harness());
    }
  }

  /** Keeps idle CPUs from sleeping. Call it only for a plan that is {@link Plan#selfContained}. */
  public void keepAwake() {
    // A role that came by ssh or srun is in a scheduling group of its own.
    awake =
        host.keepAwake(placement.serverPins(), hosts.local() ? placement.harnessPins() : List.of());
  }

  public Host host() {
    return host;
  }

  public Backend backend() {
    return rig(hosts.backend()).role(Backend.class);
  }

  public Host.Calibration calibrate() {
    return host.calibrate(placement.serverPins());
  }

  /** Returns a testbed on which cbench's own generator takes the measurements. */
  public Testbed testbed(double roundsPerMs) {
    return testbed(
        roundsPerMs,
        new Testbed.Driver(MeasurementContext.OWN_DRIVER, generator()),
        rig(hosts.generator()));
  }

  public Testbed testbed(double roundsPerMs, Driver driver) throws IOException {
    if (driver == Driver.CBENCH) {
      return testbed(roundsPerMs);
    }
    // It inherits the harness's CPUs from this process.
    var gatling = new RoleProcess(driver.label(), Driver.gatlingCommand(), logs);
    processes.push(gatling);
    return testbed(
        roundsPerMs, new Testbed.Driver(driver.label(), gatling.role(Generator.class)), gatling);
  }

  private Testbed testbed(double roundsPerMs, Testbed.Driver driver, RoleProcess driving) {
    return new Testbed(
        host,
        backend(),
        generator(),
        driver,
        this::park,
        placement,
        new Testbed.Addresses(hosts.serverAddress(), hosts.addressOf(hosts.backend())),
        Stream.of(rig(hosts.generator()), driving)
            .distinct()
            .map(process -> process.role(DataStore.class))
            .toList(),
        new RunValues(logs),
        roundsPerMs,
        Objects.requireNonNullElse(host.ambientPct(placement.serverPins()), 0.0));
  }

  private void park(boolean on) {
    rigs.values().forEach(rig -> rig.role(Rig.Control.class).park(on));
    host.letSleep(on);
  }

  Environment environment(Host.Calibration calibration) {
    Host.Facts facts = hosts.server().facts();
    Machine machine = facts.machine();
    return new Environment(
        facts.cbench(),
        Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
        facts.jdk(),
        machine.os(),
        machine.arch(),
        placement.coreClass() == null
            ? machine.cpu()
            : Objects.requireNonNullElse(machine.cpu(), "unknown")
                + ", with the server on its "
                + placement.coreClass(),
        machine.cpus().size(),
        placement.serverPins(),
        generating.pinned() ? generating.cpus() : List.of(),
        machine.quota(),
        rig(hosts.generator()).role(Rig.Control.class).transport(),
        (generating.spin() ? "spin" : "park") + (awake ? ", with idle CPUs kept awake" : ""),
        calibration.roundsPerMs(),
        calibration.spreadPct(),
        notes(calibration),
        hosts.local()
            ? null
            : new Environment.Hosts(
                hosts.layout(), roundTripUs(hosts.generator()), roundTripUs(hosts.backend())));
  }

  private List<String> notes(Host.Calibration calibration) {
    var notes = new ArrayList<>(placement.notes());
    if (calibration.slowsDown()) {
      notes.add(
          "The CPU step takes %d%% longer when all of the server's cores compute than on one alone. That time is counted as overhead."
              .formatted(Math.round(calibration.slowdownPct())));
    }
    return notes;
  }

  /** Times a round trip from the server's host, to the backend that every rig has. */
  private @Nullable Double roundTripUs(SurveyedHost site) {
    if (site.equals(hosts.server())) {
      return null;
    }
    String address = hosts.addressOf(site);
    return host.roundTripUs(
        address, rig(site).role(Backend.class).open(address, List.of(BackendSpec.healthy(null))));
  }

  private Generator generator() {
    return rig(hosts.generator()).role(Generator.class);
  }

  private RoleProcess rig(SurveyedHost site) {
    return requireNonNull(rigs.get(site));
  }

  private boolean besideServer() {
    return placement.pinned() && hosts.server().local();
  }

  @Override
  public void close() {
    processes.forEach(RoleProcess::close);
    if (besideServer()) {
      Linux.pinProcess(hosts.server().facts().machine().cpus());
    }
  }
}
