package cbench.harness.doctor;

import cbench.api.Need;
import cbench.harness.os.Machine;
import cbench.harness.supervisor.Host;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What was found on a machine.
 *
 * @param backlog the kernel's cap on a listen queue; null where unknown, like the next two
 * @param threads the lowest of the limits on this user's threads
 * @param timerLateUs how late a short sleep ends, at the median
 * @param timerTailUs how late it ends at the 99th percentile
 * @param foreignPct null where other processes can't be seen on the server's cores
 * @param programs the optional programs, and whether each is installed
 */
public record Examination(
    Machine machine,
    @Nullable Long backlog,
    @Nullable Long threads,
    @Nullable String clockSource,
    double timerLateUs,
    double timerTailUs,
    Host.Calibration step,
    @Nullable Double foreignPct,
    double stealPct,
    String transport,
    List<Program> programs) {

  /** A program that only {@code user} needs. {@code install} says how to get it. */
  public record Program(String name, String user, String install, boolean installed) {
    static Program of(Need need, String user) {
      return new Program(need.names().getFirst(), user, need.install(), need.find().isPresent());
    }
  }
}
