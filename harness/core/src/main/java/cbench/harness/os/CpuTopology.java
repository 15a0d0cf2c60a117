package cbench.harness.os;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import cbench.harness.os.Machine.CoreClass;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads from a {@code /sys} folder which CPUs share a physical core, and how fast each is. */
record CpuTopology(Path sys) {
  /** The kernel scales capacities so that the fastest CPU has this one. */
  private static final int FULL_CAPACITY = 1024;

  /** Tells one class of core from another. A higher rank is faster. */
  private record Speed(int rank, @Nullable String name) {}

  /** Groups {@code cpus} by class of core, the fastest first, and then by physical core. */
  List<CoreClass> classes(List<Integer> cpus) {
    var bySpeed = new TreeMap<Speed, List<Integer>>(Comparator.comparingInt(Speed::rank));
    bySpeed.putAll(cpus.stream().collect(groupingBy(this::speed)));
    boolean ordinary = bySpeed.size() == 1 && bySpeed.firstKey().rank == FULL_CAPACITY;
    return bySpeed.reversed().entrySet().stream()
        .map(e -> new CoreClass(ordinary ? null : e.getKey().name, byPhysicalCore(e.getValue())))
        .toList();
  }

  /** Returns the CPU's frequency governor, or null if the kernel does not set its frequency. */
  @Nullable String governor(int cpu) {
    String governor = read(cpu, "cpufreq/scaling_governor");
    return governor.isEmpty() ? null : governor;
  }

  /**
   * Intel's hybrid processors list their classes. Those lists are read first, because the
   * capacities there are absent, or differ even between cores of one class.
   */
  private Speed speed(int cpu) {
    if (lists("cpu_core", cpu)) {
      return new Speed(2, "performance cores");
    }
    if (lists("cpu_atom", cpu)) {
      return new Speed(1, "efficiency cores");
    }
    if (lists("cpu_lowpower", cpu)) {
      return new Speed(0, "low-power cores");
    }
    String stated = read(cpu, "cpu_capacity");
    int capacity = stated.isEmpty() ? FULL_CAPACITY : Integer.parseInt(stated);
    return new Speed(capacity, "cores of capacity " + capacity);
  }

  /** Whether a device's list of CPUs, such as {@code 0-3,8}, includes this one. */
  private boolean lists(String device, int cpu) {
    return Stream.of(ProcFiles.read(sys + "/devices/" + device + "/cpus").split(",", 0))
        .filter(range -> !range.isEmpty())
        .map(range -> Stream.of(range.split("-", 0)).map(Integer::valueOf).toList())
        .flatMapToInt(ends -> IntStream.rangeClosed(ends.getFirst(), ends.getLast()))
        .anyMatch(listed -> listed == cpu);
  }

  private List<List<Integer>> byPhysicalCore(List<Integer> cpus) {
    return List.copyOf(
        cpus.stream().collect(groupingBy(this::siblings, LinkedHashMap::new, toList())).values());
  }

  private String siblings(int cpu) {
    String siblings = read(cpu, "topology/thread_siblings_list");
    return siblings.isEmpty() ? "" + cpu : siblings;
  }

  private String read(int cpu, String file) {
    return ProcFiles.read(sys + "/devices/system/cpu/cpu" + cpu + "/" + file);
  }
}
