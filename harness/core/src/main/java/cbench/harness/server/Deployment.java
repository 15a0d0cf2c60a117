package cbench.harness.server;

import cbench.api.Launch;
import cbench.harness.BadUsage;
import cbench.harness.assess.TrialFailure;
import cbench.harness.plan.Plan;
import cbench.harness.plan.PlannedContender;
import cbench.harness.supervisor.Host;
import cbench.harness.supervisor.HostRequirements;
import cbench.scenarios.Contender;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Starts and stops a server and its services, through a {@link Host}. */
public final class Deployment {
  private static final Duration BEFORE_BOUND = Duration.ofMinutes(10);

  private final Host host;
  private final List<Integer> ports = new ArrayList<>();

  public Deployment(Host host) {
    this.host = host;
  }

  /** Runs a command to its end. What it leaves running stays until {@link #stop}. */
  void prepare(Host.Program before) {
    ports.add(host.start(before));
    Integer exitCode = host.awaitEnd(ports.getLast(), BEFORE_BOUND.toNanos());
    if (exitCode == null || exitCode != 0) {
      throw new TrialFailure(
          "its 'before' command "
              + (exitCode == null
                  ? "had not ended after " + BEFORE_BOUND.toMinutes() + " minutes"
                  : "failed"));
    }
  }

  /**
   * Starts the services on {@code serviceCpus}, then the server, and returns its port once it is
   * ready. Call {@link #stop} whatever the outcome.
   *
   * @param ready a path that answers 200 once the server is ready; null if accepting a connection
   *     is enough
   */
  public int start(
      List<Launch.Service> services,
      List<Integer> serviceCpus,
      Host.Program server,
      @Nullable String ready) {
    var addresses = new HashMap<String, String>();
    for (Launch.Service service : services) {
      addresses.put(
          service.variable(),
          Host.LOOPBACK + ":" + start(Host.Program.of(service.script(), serviceCpus), null));
    }
    return start(server.with(addresses), ready);
  }

  /** Ends everything. The exit code is that of the last process started, and its log comes last. */
  public Host.Ending stop() {
    Integer exitCode = null;
    var log = new StringBuilder();
    for (int port : ports.reversed()) {
      Host.Ending ending = host.stop(port);
      exitCode = port == ports.getLast() ? ending.exitCode() : exitCode;
      log.insert(0, ending.log());
    }
    ports.clear();
    return new Host.Ending(exitCode, log.toString());
  }

  /** Throws {@link BadUsage} if {@code host} says that it lacks something that the plan needs. */
  public static void checkInstalled(Plan plan, Function<HostRequirements, @Nullable String> host) {
    for (PlannedContender planned : plan.contenders()) {
      Launch launch = planned.setup().launch();
      var files = new ArrayList<>(planned.origin().plugins());
      if (planned.contender() instanceof Contender.Command) {
        files.add(planned.origin().folder());
      }
      String lack =
          host.apply(
              new HostRequirements(
                  HostRequirements.needs(launch, planned.setup().services(planned.dependencies())),
                  planned.contender().java(),
                  launch.module(),
                  files.stream().map(Path::toString).toList()));
      if (lack != null) {
        throw new BadUsage(planned.contender().name() + " " + lack);
      }
    }
  }

  private int start(Host.Program program, @Nullable String ready) {
    int port = host.start(program);
    ports.add(port);
    host.awaitReady(port, ready);
    return port;
  }
}
