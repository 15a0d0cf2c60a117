package cbench.harness.rig;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cbench.api.Step;
import cbench.harness.backend.Backend;
import cbench.harness.channel.RoleProcess;
import cbench.harness.io.Transport;
import cbench.harness.load.Generator;
import cbench.harness.load.LoadSpec;
import cbench.harness.load.Tally;
import cbench.harness.os.Machine;
import cbench.harness.os.ProcFiles;
import cbench.harness.work.RequestMix;
import cbench.scenarios.BackendSpec;
import cbench.scenarios.Distribution;
import cbench.scenarios.StepSpec;
import java.io.File;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RigTest {
  @ParameterizedTest
  @CsvSource({"2500, 3, 1", "2500, 10, 0", "900, 1, 0"})
  void aWindowThatWentOnCompilingTheGeneratorIsMarked(long millis, long seconds, int cautions) {
    assertThat(StandaloneLoad.compilingCautions(millis, seconds * 1_000_000_000)).hasSize(cautions);
  }

  @Test
  @Tag("process")
  void theOptimisingCompilerGivesWayFromTheFirstMeasurement(@TempDir Path logs) throws IOException {
    Machine machine = Machine.detect();
    assumeTrue(machine.pinning());
    var setup = new Rig.Setup(machine.cpus().subList(0, 1), true, true);
    try (var rig = new RoleProcess("rig", Rig.command(setup.arguments()), logs)) {
      rig.role(Backend.class).begin(0, false);
      assertThat(idleThreads()).isEmpty();
      rig.role(Backend.class).begin(0, true);
      assertThat(idleThreads()).singleElement().asString().contains("C2 Compiler");
    }
  }

  /** The status lines of the rig's threads whose scheduling policy is SCHED_IDLE. */
  private static List<String> idleThreads() {
    return ProcessHandle.current()
        .children()
        .map(child -> new File("/proc/" + child.pid() + "/task").listFiles())
        .filter(Objects::nonNull)
        .flatMap(Stream::of)
        .map(thread -> ProcFiles.read(thread + "/stat"))
        .filter(stat -> stat.matches(".*\\)( \\S+){38} 5 .*"))
        .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "1, WAIT, 64, 1",
    "2, WAIT, 64, 1",
    "2, CPU, 64, 2",
    "2, CPU, 8, 1",
    "128, CPU, 128, 8",
    "128, CPU, 10000, 128",
    "128, WAIT, 10000, 127"
  })
  void theGeneratorMayHaveEveryCpuThatTheBackendDoesNotNeed(
      int cpus, Step.Kind step, int connections, int loops) {
    RequestMix mix =
        RequestMix.of(List.of(new StepSpec(step, Distribution.fixed(1000), List.of())), 1);
    var spec =
        new LoadSpec(
            LoadSpec.Target.steps(1, mix, false),
            LoadSpec.Pace.ofUsers(connections),
            new LoadSpec.Timing(0, 1, 1),
            new LoadSpec.Connections(connections, connections, 0, Integer.MAX_VALUE),
            1);
    assertThat(Rig.generatorLoops(cpus, spec)).isEqualTo(loops);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  @Tag("sockets")
  void theGeneratorAndTheBackendAgreeOnOneLoop(boolean spin) {
    try (var rig = new Rig(new Rig.Setup(List.of(0), false, spin), Transport.best())) {
      Backend backend = rig.backend();
      int backendPort = backend.open("127.0.0.1", List.of(BackendSpec.healthy(2)));
      var server =
          (InetSocketAddress)
              rig.loop(0).listen(() -> StubServer.calling(rig.loop(0), backendPort)).localAddress();
      var wait =
          new StepSpec(
              Step.Kind.WAIT, new Distribution(Distribution.Shape.EXPONENTIAL, 1e6, 0), List.of());
      Generator generator = rig.generator(1);
      generator.prepare(
          new LoadSpec(
              LoadSpec.Target.steps(server.getPort(), RequestMix.of(List.of(wait), 1), false),
              LoadSpec.Pace.ofRate(1000, true),
              new LoadSpec.Timing(50_000_000, 200_000_000, 20_000_000_000L),
              new LoadSpec.Connections(4, 8, 0, 1),
              1));
      backend.begin(0, true);
      generator.go();
      Tally tally = generator.collect();
      assertThat(tally.wrongAnswer()).isNull();
      assertThat(tally.kinds().getFirst().ok()).isEqualTo(200);
      assertThat(backend.account().calls()).isEqualTo(250).isEqualTo(tally.span().backendCalls());
    }
  }
}
