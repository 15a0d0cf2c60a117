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
  /** Before a node's name, where a host is to be reached through srun. */
  static final String SLURM = "slurm:";

  /** Runs {@code cbench role ...} on a host, as a user names it. */
  RoleProcess start(String host, List<String> role) throws IOException {
    if (host.startsWith(SLURM)) {
      // Roles may share a node within an allocation. Outside of one, each gets its own.
      String node = host.substring(SLURM.length());
      return srun(
          host,
          List.of(
              "--nodelist=" + node,
              cpus("--nodes=" + node),
              System.getenv("SLURM_JOB_ID") == null ? "--exclusive" : "--overlap"),
          role);
    }
    String command =
        command(role)
            .map(word -> "'" + word.replace("'", "'\\''") + "'")
            .collect(joining(" ", "exec ", ""));
    return start(
        host,
        Stream.of(
            List.of("ssh", "-T"),
            sshOptions,
            List.of("-o", "BatchMode=yes", "-o", "ConnectTimeout=20", "--", host, command)));
  }

  /** The same as a job of its own, on any whole node. */
  public RoleProcess job(String name, List<String> role) throws IOException {
    return srun(name, List.of("--exclusive", cpus("--Node")), role);
  }

  /** Where other hosts reach a node. */
  static String nodeAddress(String host) throws IOException {
    String node = host.substring(SLURM.length());
    return sinfo("--nodes=" + node, "%o").stream().findFirst().orElse(node);
  }

  /** A step gets one CPU unless it asks, and is refused if it asks for more than it can have. */
  private static String cpus(String nodes) throws IOException {
    String allocated = System.getenv("SLURM_JOB_CPUS_PER_NODE");
    return "--cpus-per-task="
        + fewest(allocated == null ? String.join(",", sinfo(nodes, "%c")) : allocated);
  }

  /** The lowest in a list of CPU counts, where {@code 4(x2)} stands for two nodes with 4 each. */
  static int fewest(String counts) {
    return Stream.of(counts.split(",", 0))
        .map(count -> count.replaceFirst("\\(x\\d+\\)", ""))
        .filter(count -> count.matches("\\d+"))
        .mapToInt(Integer::parseInt)
        .min()
        .orElse(1);
  }

  /** If this fails, so will srun, which says why. */
  private static List<String> sinfo(String nodes, String field) throws IOException {
    Process sinfo =
        new ProcessBuilder(installed(List.of("sinfo", "--noheader", nodes, "--format=" + field)))
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    return new String(sinfo.getInputStream().readAllBytes(), UTF_8)
        .lines()
        .map(String::strip)
        .toList();
  }

  private RoleProcess srun(String name, List<String> place, List<String> role) throws IOException {
    return start(
        name,
        Stream.of(
            List.of("srun", "--unbuffered", "--job-name=cbench", "--nodes=1", "--ntasks=1"),
            place,
            slurmOptions,
            command(role).toList()));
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
