package cbench.harness.cli;

import cbench.harness.BadUsage;
import cbench.harness.remote.Hosts;
import cbench.harness.remote.Relay;
import cbench.harness.session.RunLocation;
import cbench.harness.slurm.Cluster;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that take a run to other machines. */
final class HostOptions {
  @Option(
      names = "--server",
      paramLabel = "HOST",
      description = "Runs the server there: a host for ssh, or slurm:NODE.")
  private @Nullable String server;

  @Option(names = "--backend", paramLabel = "HOST", description = "The same for the backend.")
  private @Nullable String backend;

  @Option(names = "--generator", paramLabel = "HOST", description = "The same for the generator.")
  private @Nullable String generator;

  @Option(
      names = "--slurm",
      description = "Spreads the rounds and variants over exclusive Slurm jobs.")
  private boolean slurm;

  @Option(
      names = "--remote-cbench",
      paramLabel = "PATH",
      description = "The cbench script on those hosts. Default: the same path as here.")
  private String launcher = System.getProperty("cbench.launcher", "cbench");

  @Option(
      names = "--ssh-option",
      paramLabel = "WORD",
      description = "Passed to ssh, as in --ssh-option=-Fconfig.")
  private List<String> sshOptions = new ArrayList<>();

  @Option(
      names = "--slurm-option",
      paramLabel = "WORD",
      description = "Passed to srun, as in --slurm-option=--partition=bench.")
  private List<String> slurmOptions = new ArrayList<>();

  /** Contacts the hosts, and returns where the run will take place. */
  RunLocation location() throws IOException {
    var relay = new Relay(launcher, sshOptions, slurmOptions);
    if (slurm && (server != null || backend != null || generator != null)) {
      throw new BadUsage(
          "--slurm puts all roles of a round on one node; leave it out to name a host for each");
    }
    return slurm
        ? new RunLocation.Spread(new Cluster(relay))
        : new RunLocation.Fixed(Hosts.survey(server, backend, generator, relay));
  }

  /** Returns these options as a report gives them, without the names of the hosts. */
  List<String> words() {
    var words = new ArrayList<String>(slurm ? List.of("--slurm") : List.of());
    words.addAll(server == null ? List.of() : List.of("--server", "HOST"));
    words.addAll(backend == null ? List.of() : List.of("--backend", "HOST"));
    words.addAll(generator == null ? List.of() : List.of("--generator", "HOST"));
    return words;
  }
}
