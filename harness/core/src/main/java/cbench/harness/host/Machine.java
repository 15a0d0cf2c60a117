package cbench.harness.host;

import static java.util.stream.Collectors.joining;

import com.sun.management.UnixOperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a machine offers this process.
 *
 * @param cores the logical CPUs that it may use, grouped by physical core
 * @param pinning whether it can confine a process to some of them
 * @param quota the cores' worth of time that its cgroup allows, where that is the tighter limit
 * @param descriptors the files that one process may have open
 * @param ports the local ports for connections to one server
 */
public record Machine(
    String os,
    String arch,
    @Nullable String cpu,
    List<List<Integer>> cores,
    boolean pinning,
    @Nullable Double quota,
    long descriptors,
    int ports) {

  public static Machine detect() {
    List<Integer> allowed = Proc.LINUX ? Linux.affinity() : List.of();
    boolean pinning = !allowed.isEmpty() && Linux.pinThread(allowed);
    List<Integer> cpus =
        allowed.isEmpty()
            ? IntStream.range(0, Runtime.getRuntime().availableProcessors()).boxed().toList()
            : allowed;
    double quota = Quota.cores(Proc.read("/proc/self/cgroup"), Path.of("/sys/fs/cgroup"));
    List<String> ports = Proc.words(Proc.read("/proc/sys/net/ipv4/ip_local_port_range"));
    var system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    return new Machine(
        system.getName() + " " + system.getVersion().replaceFirst("^([\\d.]+).*", "$1"),
        system.getArch(),
        cpuName(),
        byPhysicalCore(cpus),
        pinning,
        quota < cpus.size() ? quota : null,
        system.getMaxFileDescriptorCount(),
        ports.isEmpty() ? 16_384 : Integer.parseInt(ports.get(1)) - Integer.parseInt(ports.get(0)));
  }

  /** The CPUs of the whole machine, whether or not this process may use them. */
  public static int online() {
    long listed =
        Proc.read("/proc/stat").lines().filter(line -> line.matches("cpu\\d+ .*")).count();
    return (int) Math.max(listed, Runtime.getRuntime().availableProcessors());
  }

  public List<Integer> cpus() {
    return cores.stream().flatMap(List::stream).toList();
  }

  private static List<List<Integer>> byPhysicalCore(List<Integer> cpus) {
    var cores = new LinkedHashMap<String, List<Integer>>();
    for (int cpu : cpus) {
      String siblings =
          Proc.read("/sys/devices/system/cpu/cpu" + cpu + "/topology/thread_siblings_list");
      cores
          .computeIfAbsent(siblings.isEmpty() ? "" + cpu : siblings, _ -> new ArrayList<>())
          .add(cpu);
    }
    return List.copyOf(cores.values());
  }

  /** Arm kernels give no name, only the numbers of the maker and the design. */
  private static @Nullable String cpuName() {
    String name =
        Proc.read("/proc/cpuinfo")
            .lines()
            .filter(line -> line.matches("(model name|CPU implementer|CPU part)\\s*:.*"))
            .map(line -> line.replaceFirst("^model name\\s*: |^CPU ", "").replaceFirst("\\s*:", ""))
            .distinct()
            .collect(joining(", "));
    return name.isEmpty() ? null : name;
  }
}
