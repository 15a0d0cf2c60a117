package cbench.results;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The machine and set-up of a run. Holds no user name, host name or home folder.
 *
 * @param started an ISO-8601 instant
 * @param cores the logical CPUs that the run could use
 * @param serverCpus empty where processes could not be pinned
 * @param cpuQuota the cores that a cgroup allows, if it limits them
 * @param waiting how the generator and backend wait: {@code spin} or {@code park}
 * @param roundsPerMs the calibrated rounds of work in one millisecond of CPU
 * @param calibrationSpreadPct how far the calibration's samples lay apart
 * @param notes sentences on what this machine could not isolate or measure
 * @param hosts null for a run on one machine; otherwise the rest describes the server's
 */
@RecordBuilder
public record Environment(
    String cbench,
    String started,
    String jdk,
    String os,
    String arch,
    @Nullable String cpu,
    int cores,
    List<Integer> serverCpus,
    List<Integer> harnessCpus,
    @Nullable Double cpuQuota,
    String transport,
    String waiting,
    double roundsPerMs,
    double calibrationSpreadPct,
    List<String> notes,
    @Nullable Hosts hosts)
    implements EnvironmentBuilder.With {

  /**
   * How a run used other machines. A round trip is timed from the server's host, and is null if the
   * role was on that host.
   *
   * @param layout which roles shared a host, in words
   */
  public record Hosts(
      String layout, @Nullable Double generatorRoundTripUs, @Nullable Double backendRoundTripUs) {}
}
