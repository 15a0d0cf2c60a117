package cbench.harness.generator;

import static cbench.harness.load.LoadSpecs.counts;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cbench.harness.data.DataTables;
import cbench.harness.io.Loop;
import cbench.harness.io.Transport;
import cbench.harness.load.FailureCause;
import cbench.harness.load.LoadSpec;
import cbench.harness.load.LoadSpecs;
import cbench.harness.load.LoopShare;
import cbench.harness.load.Tally;
import cbench.harness.work.RequestMix;
import cbench.scenarios.Http;
import cbench.scenarios.RequestKind;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.channels.NotYetConnectedException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("sockets")
class ConnectorTest {
  @Test
  void spreadsConnectionsOverTheAddressesThatAccept() throws IOException {
    List<InetAddress> addresses =
        Stream.of("127.0.0.1", "127.0.0.2", "127.0.0.3").map(InetAddress::ofLiteral).toList();
    try (var first = new ServerSocket(0, 50, addresses.get(1));
        var _ = new ServerSocket(first.getLocalPort(), 50, addresses.get(2));
        var loop = new Loop(Transport.best(), List.of(), false)) {
      var target = LoadSpec.Target.get(URI.create("http://several:" + first.getLocalPort()));
      LoadSpec spec = LoadSpecs.over(LoadSpecs.open(target, 0, 1, 20_000), 4, 4, 1);
      var generator =
          new LoopGenerator(
              spec, LoopShare.WHOLE, loop, new Connector(spec, addresses), new DataTables());
      generator.prepare().join();
      Tally tally = loop.call(generator::close).tally(0, 0, generator.peakConnections());
      assertThat(tally.addresses()).containsExactly("127.0.0.2", "127.0.0.3");
      assertThat(tally.connectionsOpened()).isEqualTo(4);
    }
  }

  @Test
  void measuresAServerThatTakesOneConnectionAtATimeFromAShortBacklog() throws IOException {
    try (var listener = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
      Thread.startVirtualThread(() -> serveInTurn(listener));
      var target = LoadSpec.Target.get(URI.create("http://127.0.0.1:" + listener.getLocalPort()));
      LoadSpec spec = LoadSpecs.of(target, LoadSpec.Pace.ofUsers(64), 0, 100, 2000);
      Tally tally = LoadSpecs.run(Transport.best(), LoadSpecs.over(spec, 64, 64, 1));
      assertThat(tally.kinds().getFirst().ok()).isGreaterThanOrEqualTo(5);
      assertThat(tally.errors()).isEmpty();
    }
  }

  @Test
  void aCauseIsNeverTheTextOfAnException() {
    assertThat(FailureCause.of(new NotYetConnectedException())).isEqualTo(FailureCause.RESET);
    assertThat(FailureCause.of(new ConnectException("Connection refused: reset.test/127.0.0.1:1")))
        .isEqualTo(FailureCause.REFUSED);
    assertThat(FailureCause.of(new IOException("secret.test said so")))
        .isEqualTo(FailureCause.NETWORK);
  }

  @ParameterizedTest
  @MethodSource("cbench.harness.load.LoadSpecs#transports")
  void reachesAServerThatListensOnlyOnIpv6(Transport transport) throws IOException {
    InetAddress six = InetAddress.ofLiteral("::1");
    assumeTrue(java.net.NetworkInterface.getByInetAddress(six) != null, "no IPv6 loopback");
    try (var server =
        new ScriptedServer(new ServerSocket(0, 50, six), call -> call.send(ScriptedServer.OK))) {
      var target = LoadSpec.Target.get(URI.create("http://[::1]:" + server.port()));
      assertThat(counts(LoadSpecs.run(transport, LoadSpecs.open(target, 60, 100, 20_000))))
          .containsExactly(6, 0, 0, 0);
      assertThat(server.requests().getFirst())
          .isEqualTo("GET / HTTP/1.1\r\nHost: [::1]:" + server.port() + "\r\n\r\n");
    }
  }

  @ParameterizedTest
  @MethodSource("cbench.harness.load.LoadSpecs#transports")
  void aSlowClientKeepsTheServerWaiting(Transport transport) throws IOException {
    var writingNanos = new CompletableFuture<Long>();
    ScriptedServer.Script script =
        call -> {
          call.socket().setSendBufferSize(8192);
          long start = System.nanoTime();
          call.send("HTTP/1.1 200 OK\r\nContent-Length: 500000\r\n\r\n" + "x".repeat(500_000));
          writingNanos.complete(System.nanoTime() - start);
        };
    try (var server = new ScriptedServer(script)) {
      var get = new Http("GET", "/", Map.of(), null, null);
      RequestKind kind = RequestKind.of("slow", 1, get).withReadRate(1_000_000);
      var mix = new RequestMix(List.of(kind), 1, 1, List.of());
      var target = LoadSpec.Target.of(URI.create(server.url()), mix, false);
      Tally tally = LoadSpecs.run(transport, LoadSpecs.open(target, 1000, 1, 20_000));
      assertThat(counts(tally)).containsExactly(1, 0, 0, 0);
      assertThat(LoadSpecs.latencyMs(tally, 50)).isGreaterThan(499);
      assertThat(writingNanos.join()).isGreaterThan(350 * LoadSpecs.MS);
    }
  }

  private static void serveInTurn(ServerSocket listener) {
    while (!listener.isClosed()) {
      try (Socket socket = listener.accept()) {
        if (socket.getInputStream().read(new byte[1024]) > 0) {
          socket.getOutputStream().write("HTTP/1.0 200 OK\r\n\r\nok".getBytes(UTF_8));
        }
      } catch (IOException _) {
        // The client hung up, or the test is over.
      }
    }
  }
}
