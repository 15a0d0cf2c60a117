package cbench.harness.supervisor;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.harness.Concurrent;
import cbench.harness.channel.RoleProcess;
import cbench.harness.os.ProcFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Concurrent
@EnabledOnOs(OS.LINUX)
final class JvmCountersTest {
  @Test
  void nothingIsLeftThatWouldConnectToAStoppedServerLater(@TempDir Path logs) throws IOException {
    try (RoleProcess supervisor = Supervisor.spawn(logs)) {
      Host host = supervisor.role(Host.class);
      int port = host.start(Host.Program.of(SampleProcess.command("hold", "1"), List.of()));
      host.awaitReady(port, null);
      host.attach(port);
      assertThat(holdsRemoteReferences(supervisor)).isTrue();

      host.stop(port);

      for (int tries = 0; tries < 1000 && holdsRemoteReferences(supervisor); tries++) {
        LockSupport.parkNanos(20_000_000);
      }
      assertThat(holdsRemoteReferences(supervisor)).isFalse();
    }
  }

  /** RMI keeps a thread for each JVM whose references it has yet to renew or release. */
  private static boolean holdsRemoteReferences(RoleProcess process) {
    return ProcFiles.numbered("/proc/" + process.handle().pid() + "/task").stream()
        .anyMatch(thread -> ProcFiles.read(thread + "/comm").startsWith("RMI RenewClean"));
  }
}
