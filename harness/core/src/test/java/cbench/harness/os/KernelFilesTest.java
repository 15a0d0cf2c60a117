package cbench.harness.os;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cbench.harness.probe.CpuKeepAwake;
import cbench.harness.probe.ForeignLoad;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Other machines, as made-up {@code /sys} and {@code /proc} trees show them. */
final class KernelFilesTest {
  private static final String CGROUP = "sys/fs/cgroup/cpuacct/";

  @TempDir private Path root;

  private void write(String file, String text) throws IOException {
    Files.createDirectories(root.resolve(file).getParent());
    Files.writeString(root.resolve(file), text + "\n");
  }

  private void write(int cpu, String file, String text) throws IOException {
    write("sys/devices/system/cpu/cpu" + cpu + "/" + file, text);
  }

  private Machine machine(int cpus) {
    var topology = new CpuTopology(root.resolve("sys"));
    return Machines.of(
        topology.classes(IntStream.range(0, cpus).boxed().toList()),
        topology.governor(0),
        true,
        null,
        64L << 30);
  }

  private static CpuPlacement byDefault(Machine machine) {
    return CpuPlacement.of(machine, CpuPlacement.defaultServerCores(machine));
  }

  @Test
  void onAHybridIntelTheServerGetsOneClassOfCore() throws IOException {
    write("sys/devices/cpu_core/cpus", "0-7");
    write("sys/devices/cpu_atom/cpus", "8-15,16-23");
    for (int cpu = 0; cpu < 8; cpu++) {
      write(cpu, "topology/thread_siblings_list", (cpu & ~1) + "-" + (cpu | 1));
      write(cpu, "cpu_capacity", cpu < 2 ? "1024" : "1005");
    }
    Machine machine = machine(24);

    CpuPlacement usual = byDefault(machine);
    assertThat(usual.server()).containsExactly(7, 5);
    assertThat(usual.harness()).containsExactly(2, 0, 3, 1);
    assertThat(usual.coreClass()).isEqualTo("performance cores");

    CpuPlacement allFast = CpuPlacement.of(machine, 4);
    assertThat(allFast.server()).containsExactly(7, 5, 3, 1);
    assertThat(allFast.harness()).hasSize(16).allMatch(cpu -> cpu >= 8);

    CpuPlacement many = CpuPlacement.of(machine, 12);
    assertThat(many.server()).hasSize(12).allMatch(cpu -> cpu >= 8);
    assertThat(many.coreClass()).isEqualTo("efficiency cores");

    assertThatThrownBy(() -> CpuPlacement.of(machine, 17))
        .hasMessageContainingAll("only 16 of one class", "server.cores=16");
  }

  @Test
  void onBigLittleTheServerGetsTheBigCores() throws IOException {
    for (int cpu = 0; cpu < 8; cpu++) {
      write(cpu, "cpu_capacity", cpu < 4 ? "1024" : "446");
    }
    CpuPlacement placement = byDefault(machine(8));
    assertThat(placement.server()).containsExactly(3, 2);
    assertThat(placement.harness()).containsExactly(1, 0);
    assertThat(placement.coreClass()).isEqualTo("cores of capacity 1024");
    assertThat(byDefault(machine(4)).coreClass()).as("where all are alike").isNull();
  }

  @Test
  void underAGovernorTheServersCoresAreKeptBusyUnlessTheyAreSiblings() throws IOException {
    List<Integer> server = List.of(3, 2);
    List<Integer> others = List.of(0, 1);
    assertThat(CpuKeepAwake.cpus(machine(4), false, server, others)).isEmpty();
    assertThat(CpuKeepAwake.cpus(machine(4), true, server, others)).containsExactly(3, 2, 0, 1);

    write(0, "cpufreq/scaling_governor", "powersave");
    assertThat(machine(4).governor()).isEqualTo("powersave");
    assertThat(CpuKeepAwake.cpus(machine(4), false, server, others)).isEqualTo(server);

    write(2, "topology/thread_siblings_list", "2-3");
    write(3, "topology/thread_siblings_list", "2-3");
    assertThat(CpuKeepAwake.cpus(machine(4), false, server, others)).isEmpty();
  }

  @Test
  void containersSpreadOverTheCoresThatAreFree() {
    var idleTicks = new HashMap<Integer, List<Long>>();
    IntStream.range(0, 16)
        .forEach(cpu -> idleTicks.put(cpu, List.of(0L, 0L, 0L, cpu < 8 ? 10L : 2, 0L)));
    var before = new CpuCounters(Map.of());
    var after = new CpuCounters(idleTicks);

    List<CpuPlacement> placements =
        IntStream.range(0, 40)
            .mapToObj(container -> new SharedHost("pid:[" + container % 20 + "]", before, after))
            .map(host -> byDefault(Machines.of(host.order(Machines.cores(16, 1)), true, 2.0)))
            .toList();

    assertThat(placements).flatMap(CpuPlacement::server).allMatch(cpu -> cpu < 8);
    assertThat(placements).flatMap(CpuPlacement::harness).allMatch(cpu -> cpu < 8);
    assertThat(placements.stream().map(CpuPlacement::server).distinct()).hasSizeGreaterThan(5);
    assertThat(placements.subList(20, 40)).isEqualTo(placements.subList(0, 20));
  }

  private ForeignLoad watch() {
    return new ForeignLoad(List.of(1), root.toString(), CpuKeepAwake.NONE);
  }

  @Test
  void aContainersOwnCgroupIsNotTakenForTheHosts() throws IOException {
    write(CGROUP + "cpuacct.usage_percpu", "5 5");
    write("proc/stat", "cpu  0 0 0 9 0 0 0 0\ncpu1 0 0 0 9 0 0 0 0 0 0");
    ForeignLoad inContainer = watch();
    write(CGROUP + "release_agent", "");
    ForeignLoad onHost = watch();
    write(CGROUP + "cpuacct.usage_percpu", "5 705");
    write("proc/stat", "cpu1 40 2 10 9 0 0 0 0 0 0");

    assertThat(onHost.nanos(List.of(), 200)).isEqualTo(500);
    assertThat(inContainer.nanos(List.of(), 200)).isEqualTo(500_000_000);
  }

  /** The server's own 30 ticks are never foreign, nor are 2 of rounding. */
  @ParameterizedTest
  @CsvSource({
    "30 0 0 99 0 0 0 0, 0",
    "30 0 52 99 0 0 0 0, 500",
    "30 0 0 99 0 0 0 3, 30",
    // Soft interrupts are charged to processes, unless the kernel counts interrupts apart.
    "10 0 52 99 0 0 20 0, 500",
    "30 0 52 99 0 1 20 0, 500"
  })
  void foreignTimeIsWhatTheHostCountsBeyondTheServersOwn(String ticks, long foreignMs)
      throws IOException {
    write("proc/stat", "cpu1 0 0 0 9 0 0 0 0");
    var own = new AtomicLong(7);
    var foreignLoad =
        new ForeignLoad(List.of(1), List.of(), own::get, root.toString(), CpuKeepAwake.NONE);
    write("proc/stat", "cpu1 " + ticks);
    own.addAndGet(300_000_000);
    assertThat(foreignLoad.nanos(List.of(), 0)).isEqualTo(foreignMs * 1_000_000);
  }

  @Test
  void withoutTheHostsCountersForeignTimeIsUnknown() throws IOException {
    assertThat(watch().nanos(List.of(), 0)).as("no file").isNull();
    write("proc/stat", "cpu1 0 0 0 0 0 0 0 0 0 0");
    assertThat(watch().nanos(List.of(), 0)).as("only zeros").isNull();
    write("proc/stat", "cpu1 5 0 5 900 0 0 0 0 0 0");
    write("proc/self/mountinfo", "61 60 0:5 /proc/stat /proc/stat rw - fuse.lxcfs lxcfs rw");
    assertThat(watch().nanos(List.of(), 0)).as("a container's own").isNull();
  }

  @Test
  void macOsCountsInTicksAndAddsReapedChildren() {
    var usage = new long[18];
    usage[2] = 24_000_000;
    usage[3] = 12_000_000;
    usage[8] = 999;
    usage[12] = 2_400_000;
    usage[13] = 240_000;
    assertThat(MacOs.cpuNanos(usage, 24_000_000)).isEqualTo(1_610_000_000);
  }
}
