package cbench.harness.supervisor;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.harness.Concurrent;
import cbench.harness.Installation;
import cbench.harness.channel.RoleProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Concurrent
@EnabledOnOs(OS.LINUX)
final class OptimisingCompilerTest {
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void onceItIsStoppedOnlyTheCpuStepIsOptimised(boolean stopped, @TempDir Path logs)
      throws IOException {
    var command =
        new ArrayList<>(
            Installation.command(
                SampleProcess.class,
                "-XX:TieredStopAtLevel=4",
                "-Xbatch",
                "-XX:+PrintCompilation"));
    command.addAll(List.of("heat", "10000000"));
    try (RoleProcess supervisor = Supervisor.spawn(logs)) {
      Host host = supervisor.role(Host.class);
      int port = host.start(Host.Program.of(command, List.of()));
      host.awaitReady(port, null);
      if (stopped) {
        host.stopOptimising(port);
      }
      // The second connection sets it off.
      host.awaitReady(port, null);
      assertThat(host.awaitEnd(port, Host.COMMAND_BOUND.toNanos())).isZero();

      List<String> optimised =
          host.stop(port).log().lines().filter(line -> line.matches(".* b +4 +cbench.*")).toList();
      assertThat(optimised).anyMatch(line -> line.contains("Xorshift::chunk"));
      assertThat(optimised.stream().anyMatch(line -> line.contains("::heat"))).isEqualTo(!stopped);
    }
  }
}
