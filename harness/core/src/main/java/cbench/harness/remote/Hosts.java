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
  /** All on this machine. */
  public static Hosts here() {
    SurveyedHost here = SurveyedHost.here();
    return new Hosts(here, here, here, new Relay("", List.of(), List.of()));
  }

  /** Looks at each host that is named. A role without one stays here. */
  public static Hosts survey(
      @Nullable String server, @Nullable String backend, @Nullable String generator, Relay relay)
      throws IOException {
    var sites = new HashMap<@Nullable String, SurveyedHost>();
    sites.put(null, SurveyedHost.here());
    var roles = new ArrayList<SurveyedHost>();
    for (String name : Arrays.<@Nullable String>asList(server, backend, generator)) {
      SurveyedHost site = sites.get(name);
      if (site == null) {
        site = SurveyedHost.of(requireNonNull(name), relay);
        sites.put(name, site);
      }
      roles.add(site);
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

  /** The server's, with no more descriptors and ports than any role has. */
  public Machine machine() {
    Machine own = server.facts().machine();
    List<Machine> all =
        Stream.of(server, backend, generator).map(site -> site.facts().machine()).toList();
    return new Machine(
        own.os(),
        own.arch(),
        own.cpu(),
        own.classes(),
        own.governor(),
        own.pinning(),
        own.quota(),
        own.memoryBytes(),
        all.stream().mapToLong(Machine::descriptors).min().orElseThrow(),
        all.stream().mapToInt(Machine::ports).min().orElseThrow());
  }

  public RoleProcess supervisor(Path logs) throws IOException {
    return server.local()
        ? Supervisor.spawn(logs)
        : relay.start(server.name(), List.of("supervisor"));
  }

  /** {@code spin} says whether nothing of the server's needs the harness's cores. */
  public Rig.Setup setup(SurveyedHost site, CpuPlacement placement, boolean spin) {
    Machine machine = site.facts().machine();
    boolean crowded = !generator.equals(backend) && generator.sharesCpusWith(backend);
    return site.sharesCpusWith(server)
        ? new Rig.Setup(placement.harness(), placement.pinned(), spin && !crowded)
        : new Rig.Setup(
            machine.cpus(), machine.pinning(), spin && !crowded && machine.quota() == null);
  }

  public RoleProcess rig(SurveyedHost site, Rig.Setup setup, Path logs) throws IOException {
    return site.local()
        ? new RoleProcess("rig", Rig.command(setup.arguments()), logs)
        : relay.start(
            site.name(), Stream.concat(Stream.of("rig"), setup.arguments().stream()).toList());
  }

  /** Where the server listens. */
  public String serverAddress() {
    return server.addressFor(generator);
  }

  /** Where a role must listen for the server to reach it. */
  public String addressOf(SurveyedHost role) {
    return role.addressFor(server);
  }

  /** In words that name no host. */
  public String layout() {
    return "server "
        + server.engine()
        + ", backend "
        + place(backend, List.of(server))
        + ", generator "
        + place(generator, List.of(server, backend));
  }

  private String place(SurveyedHost site, List<SurveyedHost> earlier) {
    return earlier.contains(site)
        ? "beside the " + (site.equals(server) ? "server" : "backend")
        : site.engine();
  }
}
