package cbench.contract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import cbench.api.Reply;
import cbench.contract.CallContract.ThrowingCall;
import com.sun.management.UnixOperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks that a server copes with what it should, and that past a limit it stops and names it. */
@Tag("process")
final class LimitsTest {

  @ParameterizedTest
  @MethodSource("cbench.contract.ModelConfig#defaults")
  void holdsTenThousandIdleConnections(ModelConfig config) throws Exception {
    if (((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
            .getMaxFileDescriptorCount()
        < 11_000) {
      throw TestSupport.skipped("ulimit -n is below 11000");
    }
    try (var server = new Server(config, Map.of())) {
      var clients = new ArrayList<Client>();
      try {
        for (int i = 1; i <= 10_000; i++) {
          clients.add(server.connect());
          if (i % 100 == 0) {
            assertThat(clients.getLast().get("/work?seed=" + i)).isEqualTo(Reply.ok(i));
          }
        }
        assertThat(clients.getFirst().get("/work?seed=1&steps=w1")).isEqualTo(Reply.ok(270369));
      } catch (IOException _) {
        boolean unlimited = "unlimited".equals(config.launch().limits().get("connections"));
        assertStopsNaming(server, unlimited ? "out of threads" : "descriptors");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"thread-pool", "reactor", "virtual-threads", "tomcat", "netty"})
  void namesDescriptorsWhenTheyRunOut(String config) throws Exception {
    List<String> limited = List.of("sh", "-c", "ulimit -n 100 && exec \"$@\"", "sh");
    try (var server = new Server(ModelConfig.of(config), limited, List.of())) {
      connectUntilRefused(server);
      assertStopsNaming(server, "out of file descriptors");
    }
  }

  @Test
  void namesALimitThatACallWrapsInItsOwnException() throws Exception {
    try (var server = new Server(ModelConfig.of("reactor"), CallContract.ENVIRONMENT)) {
      server.send(Oracle.request(ThrowingCall.OUT_OF_DESCRIPTORS_SEED, "u0"));
      assertStopsNaming(server, "out of file descriptors");
    }
  }

  /** Stacks of 1 GB exhaust a limited address space. A limit on threads would not apply to root. */
  @Test
  @EnabledOnOs(OS.LINUX)
  void namesThreadsWhenTheyRunOut() throws Exception {
    List<String> limited = List.of("sh", "-c", "ulimit -v 40000000 && exec \"$@\"", "sh");
    try (var server =
        new Server(ModelConfig.of("thread-per-connection"), limited, List.of("-Xss1g"))) {
      connectUntilRefused(server);
      assertStopsNaming(server, "out of threads");
    }
  }

  private static void connectUntilRefused(Server server) {
    try {
      for (int i = 0; i < 200; i++) {
        server.connect();
      }
    } catch (IOException _) {
      // It has stopped already.
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"reactor", "fork-pool workers=1", "tomcat"})
  void leakKeepsMemoryUntilItRunsOutButAllocDoesNot(String config) throws Exception {
    try (var server = new Server(ModelConfig.of(config), List.of(), List.of("-Xmx64m"))) {
      for (int i = 0; i < 20; i++) {
        assertThat(server.get("/work?seed=1&steps=a8000000").status()).isEqualTo(200);
      }
      server.connect().write(Client.head("/work?seed=1&steps=k8000000").repeat(20));
      assertStopsNaming(server, "OutOfMemoryError");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"reactor", "thread-pool"})
  void allocIsHeldUntilTheRequestEnds(String config) throws Exception {
    try (var server = new Server(ModelConfig.of(config), List.of(), List.of("-Xmx64m"))) {
      server.send(Oracle.request(1, "a8000000,w1,".repeat(20) + "c1"));
      assertStopsNaming(server, "OutOfMemoryError");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"thread-pool", "reactor", "virtual-threads"})
  void losesNoReplyToAClientThatReadsLate(String config) throws Exception {
    int count = 100_000;
    try (var server = new Server(config)) {
      Client client = server.connect();
      String requests =
          IntStream.rangeClosed(1, count)
              .mapToObj(i -> Client.head("/work?seed=" + i))
              .collect(joining());
      var writing = new FutureTask<>(() -> client.write(requests));
      Thread.startVirtualThread(writing);
      Thread.sleep(1_500);
      for (int i = 1; i <= count; i++) {
        assertThat(client.read()).isEqualTo(Reply.ok(i));
      }
      writing.get();
    }
  }

  private static void assertStopsNaming(Server server, String limit) throws Exception {
    assertThat(server.awaitExit()).isNotZero();
    assertThat(server.log()).contains(limit);
  }
}
