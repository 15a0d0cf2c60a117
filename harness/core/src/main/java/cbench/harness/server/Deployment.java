package cbench.harness.server;

import cbench.api.Launch;
import cbench.harness.BadUsage;
import cbench.harness.assess.TrialFailure;
import cbench.harness.channel.RoleProcess;
import cbench.harness.plan.Plan;
import cbench.harness.plan.PlannedContender;
import cbench.harness.supervisor.Host;
import cbench.harness.supervisor.HostRequirements;
import cbench.scenarios.Contender;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Starts and stops a server and its services, through a {@link Host}. */
public final class Deployment {
  private final Host host;
  private final List<Integer> ids = new ArrayList<>();
  private final Map<Integer, String> services = new LinkedHashMap<>();
  private @Nullable Integer lastStarted;
  private @Nullable Integer after;
  private boolean afterFailed;

  public Deployment(Host host) {
    this.host = host;
  }

  /** Starts a model's services, and returns each one's {@code host:port} by its variable. */
  public Map<String, String> start(List<Launch.Service> own, List<Integer> cpus) {
    var addresses = new HashMap<String, String>();
    for (Launch.Service service : own) {
      String name = service.variable().toLowerCase(Locale.ROOT);
      int port = startService(name, Host.Program.of(service.script(), cpus), true, null);
      addresses.put(service.variable(), Host.LOOPBACK + ":" + port);
    }
    return addresses;
  }

  /**
   * Starts a service, and returns its port. If it {@code listens}, this waits until it is ready.
   */
  int startService(String name, Host.Program program, boolean listens, @Nullable String ready) {
    try {
      int port = launch(program);
      services.put(port, name);
      if (listens) {
        host.awaitReady(port, ready);
      }
      return port;
    } catch (RoleProcess.Refusal e) {
      throw new TrialFailure(
          "its service '" + name + "' did not start and become ready",
          String.valueOf(e.getMessage()));
    }
  }

  /**
   * Runs {@code before} to its end, and has {@code after} run by {@link #stop}, even if {@code
   * before} fails. What {@code before} leaves running stays until then. Either may have no words.
   */
  void around(Host.Program before, Host.Program after) {
    Integer id = before.script().command().isEmpty() ? null : launch(before);
    if (!after.script().command().isEmpty()) {
      this.after = host.defer(after);
      ids.add(this.after);
    }
    Integer exitCode =
        id == null ? Integer.valueOf(0) : host.awaitEnd(id, Host.COMMAND_BOUND.toNanos());
    if (exitCode == null || exitCode != 0) {
      throw new TrialFailure(
          "its 'before' command "
              + (exitCode == null
                  ? "had not ended after " + Host.COMMAND_BOUND.toMinutes() + " minutes"
                  : "failed"));
    }
  }

  /**
   * Starts the server, and returns its port once it is ready. Call {@link #stop} whatever the
   * outcome.
   *
   * @param ready a path that answers 200 once the server is ready; null if accepting a connection
   *     is enough
   */
  public int start(Host.Program server, @Nullable String ready) {
    int port = launch(server);
    host.awaitReady(port, ready);
    return port;
  }

  /** Returns the CPU time of the services so far, or null without any. Fails if one has ended. */
  @Nullable Long servicesCpuNanos() {
    services.forEach(
        (port, name) -> {
          if (!host.running(port)) {
            throw new TrialFailure("its service '" + name + "' ended");
          }
        });
    return services.isEmpty() ? null : host.cpuNanos(List.copyOf(services.keySet()));
  }

  /** Ends everything. The exit code is that of the last process started, and its log comes last. */
  public Host.Ending stop() {
    Integer exitCode = null;
    var log = new StringBuilder();
    for (Integer id : ids.reversed()) {
      Host.Ending ending = host.stop(id);
      exitCode = id.equals(lastStarted) ? ending.exitCode() : exitCode;
      afterFailed |= id.equals(after) && !Objects.equals(ending.exitCode(), 0);
      log.insert(0, ending.log());
    }
    ids.clear();
    return new Host.Ending(exitCode, log.toString());
  }

  /** Whether {@link #stop} has run an {@code after} command that did not succeed. */
  public boolean afterFailed() {
    return afterFailed;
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
                  HostRequirements.needs(launch, planned.services()),
                  planned.contender().java(),
                  launch.module(),
                  files.stream().map(Path::toString).toList()));
      if (lack != null) {
        throw new BadUsage(planned.contender().name() + " " + lack);
      }
    }
  }

  private int launch(Host.Program program) {
    int id = host.start(program);
    ids.add(id);
    lastStarted = id;
    return id;
  }
}
