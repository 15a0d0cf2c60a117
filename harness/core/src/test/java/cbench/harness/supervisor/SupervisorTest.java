package cbench.harness.supervisor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cbench.harness.Installation;
import cbench.harness.channel.RoleProcess;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
final class SupervisorTest {

  /** Stands in for cbench: it has a supervisor start a server that leaves the process group. */
  static final class Parent {
    private Parent() {}

    public static void main(String[] logs) throws IOException {
      try (RoleProcess supervisor = Supervisor.spawn(Path.of(logs[0]))) {
        Host host = supervisor.role(Host.class);
        var command = new ArrayList<>(List.of("setsid", "--fork"));
        command.addAll(SampleProcess.command("hold", "1"));
        host.awaitReady(host.start(Host.Program.of(command, List.of())), null);
        System.out.println("ready");
        var _ = System.in.read();
      }
    }
  }

  @Test
  @Tag("process")
  void aServerInASessionOfItsOwnEndsWhenTheWholeGroupIsKilled(@TempDir Path logs) throws Exception {
    var command = new ArrayList<>(List.of("setsid"));
    command.addAll(Installation.command(Parent.class, "-XX:TieredStopAtLevel=1"));
    command.add(logs.toString());
    Process parent = new ProcessBuilder(command).redirectErrorStream(true).start();
    assertThat(parent.inputReader(UTF_8).readLine()).isEqualTo("ready");
    List<ProcessHandle> started = parent.descendants().toList();
    try {
      assertThat(started).as("the supervisor and the server").hasSize(2);
      new ProcessBuilder("sh", "-c", "kill -9 -" + parent.pid()).start().waitFor();
      for (int tries = 0; tries < 1000 && !running(started).isEmpty(); tries++) {
        LockSupport.parkNanos(20_000_000);
      }
      assertThat(running(started)).isEmpty();
    } finally {
      started.forEach(ProcessHandle::destroyForcibly);
    }
  }

  /** An ended process has no command, even if nothing has reaped it. */
  private static List<ProcessHandle> running(List<ProcessHandle> processes) {
    return processes.stream().filter(process -> process.info().command().isPresent()).toList();
  }

  @Test
  @Tag("process")
  void outsideLinuxAServersWholeTreeStillHasItsCpuTime(@TempDir Path folder) throws IOException {
    assumeTrue(
        Installation.program("lsof").isPresent() || System.getenv("CBENCH_NO_SKIPS") != null,
        "lsof is not installed");
    Path done = folder.resolve("done");
    var burner = new ArrayList<>(List.of("sh", "-c", "\"$@\"; true", "sh"));
    burner.addAll(SampleProcess.command("burn-in-thread-and-child", "200", done.toString()));
    List<String> command = Installation.command(Supervisor.class, "-Dos.name=Mac OS X");
    try (var supervisor = new RoleProcess("supervisor", command, folder)) {
      Host host = supervisor.role(Host.class);
      assertThat(host.facts().machine().pinning()).isFalse();
      int port = host.start(Host.Program.of(burner, List.of()));
      host.watch(port, List.of(), false);
      host.awaitReady(port, null);
      while (!Files.exists(done)) {
        LockSupport.parkNanos(20_000_000);
      }
      assertThat(host.usage(port).cpuNanos()).isBetween(390_000_000L, 2_000_000_000L);
      assertThat(host.serves(port)).isTrue();

      int other = host.start(Host.Program.of(List.of("sleep", "60"), List.of()));
      try (var _ = new ServerSocket(other, 1, InetAddress.getLoopbackAddress())) {
        assertThat(host.serves(other)).as("as with docker run").isFalse();
      }
    }
  }

  @Test
  void aModelNeedsItsJdkButACommandTakesAny(@TempDir Path jdk) throws IOException {
    Path java = Files.createFile(Files.createDirectory(jdk.resolve("bin")).resolve("java"));
    assertThat(java.toFile().setExecutable(true)).isTrue();
    var model = new HostRequirements(List.of(), jdk.toString(), "models/builtin", List.of());
    assertThat(model.jdkLack()).contains("no 'release' file");

    Files.writeString(jdk.resolve("release"), "JAVA_VERSION=\"21.0.4\"\n");
    assertThat(model.jdkLack())
        .contains("needs JDK 25 or newer", "is JDK 21")
        .isEqualTo(model.lack());
    assertThat(new HostRequirements(List.of(), jdk.toString(), "", List.of()).lack()).isNull();

    Files.writeString(jdk.resolve("release"), "JAVA_VERSION=\"26\"\n");
    assertThat(model.jdkLack()).isNull();
  }

  @Test
  @Tag("process")
  void onWindowsTheLauncherPointsToWsl(@TempDir Path bin) throws Exception {
    Path uname = Files.writeString(bin.resolve("uname"), "#!/bin/sh\necho MINGW64_NT-10.0\n");
    assertThat(uname.toFile().setExecutable(true)).isTrue();
    var launcher = new ProcessBuilder("../../cbench", "run").redirectErrorStream(true);
    launcher.environment().merge("PATH", bin.toString(), (path, first) -> first + ":" + path);
    Process process = launcher.start();
    assertThat(process.inputReader(UTF_8).lines()).singleElement().asString().contains("WSL2");
    assertThat(process.waitFor()).isEqualTo(2);
  }
}
