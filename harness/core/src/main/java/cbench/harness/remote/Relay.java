package cbench.harness.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import cbench.harness.BadUsage;
import cbench.harness.Installation;
import cbench.harness.channel.RoleProcess;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/**
 * Starts cbench's roles on other hosts.
 *
 * @param launcher the path of the {@code cbench} script there
 */
public record Relay(String launcher, List<String> sshOptions, List<String> slurmOptions) {
  /** The prefix of a host that is to be reached through srun. */
  static final String SLURM = "slurm:";

  /** Runs {@code cbench role ...} on a host, as a user names it. */
  RoleProcess start(String host, List<String> role) throws IOException {
    if (host.startsWith(SLURM)) {
      // Roles may share a node within an allocation. Outside of one, each gets its own.
      String node = host.substring(SLURM.length());
      String sharing = System.getenv("SLURM_JOB_ID") == null ? "--exclusive" : "--overlap";
      return srun(host, List.of("--nodelist=" + node, cpus("--nodes=" + node), sharing), role);
    }
    String command =
        command(role)
            .map(word -> "'" + word.replace("'", "'\\''") + "'")
            .collect(joining(" ", "exec ", ""));
    var fixed = List.of("-o", "BatchMode=yes", "-o", "ConnectTimeout=20", "--", host, command);
    return start(host, Stream.of(List.of("ssh", "-T"), sshOptions, fixed));
  }

  /** Runs {@code cbench role ...} as a Slurm job that has any one node to itself. */
  public RoleProcess job(String name, List<String> role) throws IOException {
    return srun(name, List.of("--exclusive", cpus("--Node")), role);
  }

  /** Returns the address at which other hosts reach a node. */
  static String nodeAddress(String host) throws IOException {
    String node = host.substring(SLURM.length());
    return sinfo("--nodes=" + node, "%o").stream().findFirst().orElse(node);
  }

  /** Asks for all CPUs. Slurm gives one by default, and refuses more than a node has. */
  private static String cpus(String nodes) throws IOException {
    String allocated = System.getenv("SLURM_JOB_CPUS_PER_NODE");
    return "--cpus-per-task="
        + fewest(allocated == null ? String.join(",", sinfo(nodes, "%c")) : allocated);
  }

  /** Returns the lowest of Slurm's CPU counts, where {@code 4(x2)} is two nodes with 4 each. */
  static int fewest(String counts) {
    return Stream.of(counts.split(",", 0))
        .map(count -> count.replaceFirst("\\(x\\d+\\)", ""))
        .filter(count -> count.matches("\\d+"))
        .mapToInt(Integer::parseInt)
        .min()
        .orElse(1);
  }

  /** Returns no lines if sinfo fails. In that case srun will fail too, and say why. */
  private static List<String> sinfo(String nodes, String field) throws IOException {
    Process sinfo =
        new ProcessBuilder(installed(List.of("sinfo", "--noheader", nodes, "--format=" + field)))
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    return sinfo.inputReader(UTF_8).lines().map(String::strip).toList();
  }

  private RoleProcess srun(String name, List<String> place, List<String> role) throws IOException {
    var srun = List.of("srun", "--unbuffered", "--job-name=cbench", "--nodes=1", "--ntasks=1");
    return start(name, Stream.of(srun, place, slurmOptions, command(role).toList()));
  }

  private Stream<String> command(List<String> role) {
    return Stream.concat(Stream.of(launcher, "role"), role.stream());
  }

  private static RoleProcess start(String name, Stream<List<String>> parts) throws IOException {
    return new RoleProcess(name, installed(parts.flatMap(List::stream).toList()));
  }

  private static List<String> installed(List<String> command) {
    if (Installation.program(command.getFirst()).isEmpty()) {
      throw new BadUsage(
          "other hosts are reached with " + command.getFirst() + ", which is not on the PATH");
    }
    return command;
  }
}
