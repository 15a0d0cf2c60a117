package cbench.harness.supervisor;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cbench.harness.os.Machine;
import cbench.harness.os.ProcessTree;
import cbench.harness.probe.CpuKeepAwake;
import cbench.harness.probe.ForeignLoad;
import cbench.harness.probe.Usage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The probes against processes whose use of the machine is known. */
@EnabledOnOs(OS.LINUX)
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("process")
final class ProbesTest {
  private final Supervisor host = new Supervisor();
  private final List<Integer> core = List.of(Machine.detect().cpus().getLast());

  @AfterEach
  void stopAll() {
    host.close();
  }

  private int start(String... arguments) {
    int port = host.start(Host.Program.of(SampleProcess.command(arguments), core));
    host.awaitReady(port, null);
    return port;
  }

  private Usage watch(int port, long millis) {
    host.awaitCompilers(port, 1_000_000_000);
    host.watch(port, List.of(millis * 1_000_000), false);
    LockSupport.parkNanos(millis * 1_000_000);
    return host.usage(port);
  }

  /** At the first two phases the kernel's tick never finds it at work, and at the others always. */
  @ParameterizedTest
  @ValueSource(ints = {500, 1500, 2500, 3500})
  void aServerBusyForHalfOfEachTickIsHalfBusyAndNotForeignAtAnyPhase(
      int phaseMicros, @TempDir Path root) throws IOException {
    int port = start("half-busy", "" + phaseMicros);
    ProcessHandle server =
        ProcessHandle.current()
            .children()
            .max(Comparator.comparing(child -> child.info().startInstant().orElse(Instant.MIN)))
            .orElseThrow();
    var tree = new ProcessTree(server, List.of(), false);
    host.awaitCompilers(port, 1_000_000_000);
    var hidden =
        new ForeignLoad(
            core, List.of(), tree::sampledCpuNanos, onlyCounters(root), CpuKeepAwake.NONE);
    Usage usage = watch(port, 700);
    assertThat(hidden.nanos(List.of(), usage.cpuNanos()))
        .as("foreign time by the host's counters alone")
        .isLessThan(requireNonNull(usage.foreignNanos()) + usage.wallNanos() / 4);
    // It cannot be half busy while the machine leaves it less than half of a core.
    for (int tries = 1;
        tries < 20 && requireNonNull(usage.foreignNanos()) > usage.wallNanos() / 5;
        tries++) {
      usage = watch(port, 700);
    }
    assertThat((double) usage.cpuNanos() / usage.wallNanos()).isBetween(0.42, 0.58);
  }

  @Test
  void anotherProcessOnTheCoreIsForeign() {
    int quiet = start("hold", "1");
    start("half-busy", "0");
    Usage usage = watch(quiet, 700);
    assertThat((double) usage.cpuNanos() / usage.wallNanos()).isLessThan(0.05);
    assertThat((double) requireNonNull(usage.foreignNanos()) / usage.wallNanos())
        .isGreaterThan(0.42);
  }

  @Test
  void withoutCgroupCountersTheOthersOwnClocksTell(@TempDir Path root) throws IOException {
    start("half-busy", "0");
    List<Integer> own = ProcessHandle.current().children().map(child -> (int) child.pid()).toList();
    Files.createDirectory(root.resolve("proc"));
    for (int pid : own) {
      Files.createSymbolicLink(root.resolve("proc/" + pid), Path.of("/proc/" + pid));
    }
    Files.writeString(root.resolve("proc/stat"), "cpu" + core.getFirst() + " 0 0 0 9 0 0 0 0");
    assertThat(shareOverAWhile(new ForeignLoad(core, root.toString(), CpuKeepAwake.NONE)))
        .isBetween(0.35, 0.65);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aHiddenProcessShowsInTheHostsCounters(boolean keptAwake, @TempDir Path root)
      throws IOException {
    host.start(Host.Program.of(List.of("timeout", "60", "sh", "-c", "while :; do :; done"), core));
    try (CpuKeepAwake keepAwake = keptAwake ? CpuKeepAwake.over(core) : CpuKeepAwake.NONE) {
      assertThat(shareOverAWhile(new ForeignLoad(core, onlyCounters(root), keepAwake)))
          .isBetween(0.5, 1.05);
    }
  }

  /** Makes a root like a container's, which shows the host's counters but no other process. */
  private static String onlyCounters(Path root) throws IOException {
    Files.createSymbolicLink(
        Files.createDirectory(root.resolve("proc")).resolve("stat"), Path.of("/proc/stat"));
    return root.toString();
  }

  private static double shareOverAWhile(ForeignLoad foreignLoad) {
    long start = System.nanoTime();
    LockSupport.parkNanos(700_000_000);
    return requireNonNull(foreignLoad.processNanos()) / (double) (System.nanoTime() - start);
  }

  @Test
  void keepingACpuAwakeIsNotForeignAndStopsWhilePaused() throws IOException {
    try (var keepAwake = CpuKeepAwake.over(core)) {
      var foreignLoad = new ForeignLoad(core, "", keepAwake);
      long start = System.nanoTime();
      long before = keepAwake.nanos(core);
      awaitRunning(keepAwake);
      assertThat(requireNonNull(foreignLoad.processNanos()) + keepAwake.nanos(core) - before)
          .as("no time is counted twice")
          .isLessThan(System.nanoTime() - start + 100_000_000);

      keepAwake.pause(true);
      for (long last = -1; last != keepAwake.nanos(core); LockSupport.parkNanos(200_000_000)) {
        last = keepAwake.nanos(core);
      }
      keepAwake.pause(false);
      awaitRunning(keepAwake);
    }
  }

  private void awaitRunning(CpuKeepAwake keepAwake) {
    for (long before = keepAwake.nanos(core); keepAwake.nanos(core) < before + 300_000_000; ) {
      LockSupport.parkNanos(20_000_000);
    }
  }

  @Test
  void threadsAndChildrenThatHaveEndedStillCount(@TempDir Path folder) {
    Path done = folder.resolve("done");
    int port = start("burn-in-thread-and-child", "400", done.toString());
    host.watch(port, List.of(), false);
    while (!Files.exists(done)) {
      LockSupport.parkNanos(20_000_000);
    }
    assertThat(host.usage(port).cpuNanos()).isBetween(760_000_000L, 1_600_000_000L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Serial", "Parallel", "G1", "Z"})
  void everyCollectorsTimeIsCountedWhileOtherThreadsEnd(String collector, @TempDir Path folder) {
    Path done = folder.resolve("done");
    var command = new ArrayList<>(SampleProcess.command("collect", "500000", done.toString()));
    command.set(command.indexOf("-XX:+UseSerialGC"), "-XX:+Use" + collector + "GC");
    int port = host.start(Host.Program.of(command, core));
    host.awaitReady(port, null);
    host.watch(port, List.of(), false);
    // The second connection sets it off.
    host.awaitReady(port, null);
    while (!Files.exists(done)) {
      LockSupport.parkNanos(20_000_000);
    }
    Usage usage = host.usage(port);
    assertThat(usage.switches()).as("a thread has ended").isNull();
    assertThat(usage.collectorNanos()).isGreaterThan(usage.cpuNanos() * 2 / 3);
  }

  @Test
  void memoryIncludesWorkersAndOwesNothingToTheContenderBefore() {
    long small = memory("hold", "10");
    long large = memory("parent-of-holder", "150");
    assertThat(large - small).isGreaterThan(140_000_000L);
    assertThat(memory("hold", "10")).isCloseTo(small, within(8_000_000L));
  }

  private long memory(String... arguments) {
    int port = start(arguments);
    long bytes = requireNonNull(watch(port, 10).pssBytes());
    host.stop(port);
    return bytes;
  }

  @Test
  void stoppingEndsTheWholeTree() {
    int port = start("parent-of-holder", "1");
    List<ProcessHandle> tree = ProcessHandle.current().descendants().toList();
    assertThat(tree).hasSizeGreaterThanOrEqualTo(2);
    assertThat(host.stop(port).exitCode()).isNull();
    // An ended process has no command, even if nothing has reaped it.
    while (tree.stream().anyMatch(process -> process.info().command().isPresent())) {
      LockSupport.parkNanos(10_000_000);
    }
  }
}
