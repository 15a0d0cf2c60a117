package cbench.harness.warmup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cbench.harness.Concurrent;
import cbench.harness.Installation;
import cbench.harness.ThisMachine;
import cbench.harness.plan.ModelRegistry;
import cbench.harness.run.TrialRunner;
import cbench.harness.trial.Trial;
import cbench.results.store.ResultsFile;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Concurrent
@EnabledOnOs(OS.LINUX)
@Timeout(300)
final class WarmUpCoresTest {

  /** It listens only once some threads have other CPUs than the rest, and prints what it sees. */
  static final class Server {
    private Server() {}

    public static void main(String[] arguments) throws Exception {
      while (cpuSets() == 1) {
        Thread.sleep(10);
      }
      System.out.println("starting with " + cores());
      int port = Integer.parseInt(System.getenv("PORT"));
      var http =
          HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
      http.createContext(
          "/",
          exchange -> {
            System.out.println("serving with " + cores());
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
          });
      http.start();
    }

    private static String cores() throws IOException {
      return "cores: " + Runtime.getRuntime().availableProcessors() + ", CPU sets: " + cpuSets();
    }

    private static int cpuSets() throws IOException {
      var sets = new HashSet<String>();
      try (DirectoryStream<Path> threads = Files.newDirectoryStream(Path.of("/proc/self/task"))) {
        for (Path thread : threads) {
          Files.readAllLines(thread.resolve("status")).stream()
              .filter(line -> line.startsWith("Cpus_allowed:"))
              .forEach(sets::add);
        }
      }
      return sets.size();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"0s", "500ms"})
  void onlyCompilersStartOnTheHarnessesCoresAndNoThreadIsMeasuredThere(String warmUp)
      throws IOException {
    assumeTrue(ThisMachine.CORES > 1, "there is only one core");
    List<String> command =
        Installation.command(
            Server.class, "-XX:TieredStopAtLevel=1", "-XX:-UseDynamicNumberOfCompilerThreads");
    String yaml =
        """
        contenders: [{name: jvm, command: %s}]
        requests: [{name: page, http: /}]
        load: {users: 1, duration: 200ms, warmup: %s}
        """
            .formatted(ResultsFile.json(command).replace('\n', ' '), warmUp);

    Trial.Result result;
    try (TrialRunner runner = TrialRunner.borrow()) {
      result = runner.run(yaml, ModelRegistry.installed());
    }

    assertThat(result.failure()).isNull();
    assertThat(result.log().lines().filter(line -> line.contains("CPU sets")))
        .startsWith("starting with cores: 1, CPU sets: 2")
        .endsWith("serving with cores: 1, CPU sets: 1");
  }
}
