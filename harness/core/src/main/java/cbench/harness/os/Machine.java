package cbench.harness.os;

import static java.util.stream.Collectors.joining;

import cbench.harness.BadUsage;
import com.sun.management.UnixOperatingSystemMXBean;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a machine offers this process.
 *
 * @param classes the logical CPUs that it may use, by class of core with the fastest first
 * @param governor what sets the CPUs' frequency; null where the kernel does not, as in most VMs
 * @param pinning whether it can confine a process to some of them
 * @param quota the cores' worth of time that its cgroup allows, where that is the tighter limit
 * @param memoryBytes the physical memory, or its cgroup's limit if that is lower
 * @param descriptors the files that one process may have open
 * @param ports the local ports for connections to one server
 */
@RecordBuilder
public record Machine(
    String os,
    String arch,
    @Nullable String cpu,
    List<CoreClass> classes,
    @Nullable String governor,
    boolean pinning,
    @Nullable Double quota,
    long memoryBytes,
    long descriptors,
    int ports)
    implements MachineBuilder.With {

  /**
   * Physical cores of one speed, each as its logical CPUs.
   *
   * @param name null on a machine whose cores are all alike
   */
  public record CoreClass(@Nullable String name, List<List<Integer>> cores) {
    List<Integer> cpus() {
      return cores.stream().flatMap(List::stream).toList();
    }
  }

  public static Machine detect() {
    if (!(ManagementFactory.getOperatingSystemMXBean()
        instanceof UnixOperatingSystemMXBean system)) {
      throw new BadUsage("Windows is not supported; run cbench inside WSL2 (wsl --install)");
    }
    List<Integer> allowed = ProcFiles.LINUX ? Linux.affinity() : List.of();
    boolean pinning = !allowed.isEmpty() && Linux.pinThread(allowed);
    List<Integer> cpus =
        allowed.isEmpty()
            ? IntStream.range(0, Runtime.getRuntime().availableProcessors()).boxed().toList()
            : allowed;
    double quota = CpuQuota.cores(ProcFiles.read("/proc/self/cgroup"), Path.of("/sys/fs/cgroup"));
    List<String> ports = ProcFiles.words(ProcFiles.read("/proc/sys/net/ipv4/ip_local_port_range"));
    var topology = new CpuTopology(Path.of("/sys"));
    List<CoreClass> classes = topology.classes(cpus);
    // The server and the harness take a CPU each, so two CPUs leave nothing to choose.
    if (pinning && cpus.size() > 2 && (quota < cpus.size() || SharedHost.inContainer())) {
      classes = classes.stream().map(SharedHost.sample()::order).toList();
    }
    return new Machine(
        system.getName() + " " + system.getVersion().replaceFirst("^([\\d.]+).*", "$1"),
        system.getArch(),
        cpuName(),
        classes,
        topology.governor(classes.getFirst().cpus().getLast()),
        pinning,
        quota < cpus.size() ? quota : null,
        system.getTotalMemorySize(),
        system.getMaxFileDescriptorCount(),
        ports.isEmpty() ? 16_384 : Integer.parseInt(ports.get(1)) - Integer.parseInt(ports.get(0)));
  }

  /** Counts the CPUs of the whole machine, whether or not this process may use them. */
  public static int online() {
    return Math.max(
        CpuCounters.now().ticksByCpu().size(), Runtime.getRuntime().availableProcessors());
  }

  /** Returns the logical CPUs, grouped by physical core. */
  public List<List<Integer>> cores() {
    return classes.stream().flatMap(coreClass -> coreClass.cores().stream()).toList();
  }

  public List<Integer> cpus() {
    return classes.stream().flatMap(coreClass -> coreClass.cpus().stream()).toList();
  }

  /** Returns how many CPUs can be kept busy without the quota ever throttling them; at least 1. */
  public int usableCpus() {
    return quota == null ? cpus().size() : Math.max(1, quota.intValue());
  }

  /** Returns null if unknown. Arm kernels give only the numbers of the maker and the design. */
  private static @Nullable String cpuName() {
    String name =
        ProcFiles.read("/proc/cpuinfo")
            .lines()
            .filter(line -> line.matches("(model name|CPU implementer|CPU part)\\s*:.*"))
            .map(line -> line.replaceFirst("^model name\\s*: |^CPU ", "").replaceFirst("\\s*:", ""))
            .distinct()
            .collect(joining(", "));
    return name.isEmpty() ? null : name;
  }
}
