package cbench.harness.remote;

import static java.util.Objects.requireNonNull;

import cbench.harness.BadUsage;
import cbench.harness.channel.RoleProcess;
import cbench.harness.os.CpuPlacement;
import cbench.harness.os.Machine;
import cbench.harness.rig.Rig;
import cbench.harness.supervisor.Supervisor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where each role runs. */
public record Hosts(
    SurveyedHost server, SurveyedHost backend, SurveyedHost generator, Relay relay) {
  /** Puts every role on this machine. */
  public static Hosts here() {
    SurveyedHost here = SurveyedHost.here();
    return new Hosts(here, here, here, new Relay("", List.of(), List.of()));
  }

  /** Surveys each host that is named. A role whose host is null stays on this machine. */
  public static Hosts survey(
      @Nullable String server, @Nullable String backend, @Nullable String generator, Relay relay)
      throws IOException {
    var surveyed = new HashMap<@Nullable String, SurveyedHost>();
    surveyed.put(null, SurveyedHost.here());
    var roles = new ArrayList<SurveyedHost>();
    for (String name : Arrays.<@Nullable String>asList(server, backend, generator)) {
      SurveyedHost host = surveyed.get(name);
      if (host == null) {
        host = SurveyedHost.of(requireNonNull(name), relay);
        surveyed.put(name, host);
      }
      roles.add(host);
    }
    var hosts = new Hosts(roles.get(0), roles.get(1), roles.get(2), relay);
    if (hosts.server.name().startsWith(Relay.SLURM)
        && System.getenv("SLURM_JOB_ID") == null
        && roles.lastIndexOf(hosts.server) > 0) {
      throw new BadUsage(
          "the server's job has its node to itself; give the other roles another, or run cbench under salloc");
    }
    return hosts;
  }

  public boolean local() {
    return server.local() && backend.local() && generator.local();
  }

  /** Whether no other role uses the server's CPUs. */
  public boolean serverAlone() {
    return !server.sharesCpusWith(backend) && !server.sharesCpusWith(generator);
  }

  /** Returns the server's machine, with the fewest descriptors and ports that any role has. */
  public Machine machine() {

    List<Machine> all =
        Stream.of(server, backend, generator).map(host -> host.facts().machine()).toList();
    return all.getFirst()
        .withDescriptors(all.stream().mapToLong(Machine::descriptors).min().orElseThrow())
        .withPorts(all.stream().mapToInt(Machine::ports).min().orElseThrow());
  }

  public RoleProcess supervisor(Path logs) throws IOException {
    return server.local()
        ? Supervisor.spawn(logs)
        : relay.start(server.name(), List.of("supervisor"));
  }

  /** Sets up a host's rig. {@code spin} says that the server leaves the harness's cores free. */
  public Rig.Setup setup(SurveyedHost host, CpuPlacement placement, boolean spin) {
    Machine machine = host.facts().machine();
    boolean rigsShareCpus = !generator.equals(backend) && generator.sharesCpusWith(backend);
    return host.sharesCpusWith(server)
        ? new Rig.Setup(placement.harness(), placement.pinned(), spin && !rigsShareCpus)
        : new Rig.Setup(
            machine.cpus(), machine.pinning(), spin && !rigsShareCpus && machine.quota() == null);
  }

  public RoleProcess rig(SurveyedHost host, Rig.Setup setup, Path logs) throws IOException {
    return host.local()
        ? new RoleProcess("rig", Rig.command(setup.arguments()), logs)
        : relay.start(
            host.name(), Stream.concat(Stream.of("rig"), setup.arguments().stream()).toList());
  }

  /** Returns the address on which the server listens. */
  public String serverAddress() {
    return server.addressFor(generator);
  }

  /** Returns the address on which a role must listen for the server to reach it. */
  public String addressOf(SurveyedHost role) {
    return role.addressFor(server);
  }

  /** Says where the roles run, in words that name no host. */
  public String layout() {
    String backendPlace = place(backend, List.of(server));
    return "server %s, backend %s, generator %s"
        .formatted(server.route(), backendPlace, place(generator, List.of(server, backend)));
  }

  private String place(SurveyedHost host, List<SurveyedHost> earlier) {
    return earlier.contains(host)
        ? "beside the " + (host.equals(server) ? "server" : "backend")
        : host.route();
  }
}
