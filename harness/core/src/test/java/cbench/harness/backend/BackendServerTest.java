package cbench.harness.backend;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import cbench.harness.io.Loop;
import cbench.harness.io.Transport;
import cbench.results.metrics.Histograms;
import cbench.scenarios.BackendSpec;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(30)
@Tag("sockets")
class BackendServerTest {

  @ParameterizedTest
  @MethodSource("cbench.harness.load.LoadSpecs#transports")
  void answersWithTheNextStateAfterTheTimeAskedAndHoldsItsLimit(Transport transport)
      throws IOException {
    try (var loop = new Loop(transport, List.of(), false)) {
      var server = new BackendServer(loop);
      int port = server.open("127.0.0.1", List.of(BackendSpec.healthy(1)));
      server.begin(0, true);
      try (Socket first = connect(port);
          Socket second = connect(port)) {
        long start = System.nanoTime();
        say(first, "1 ");
        say(second, "1 40000\n");
        say(first, "40000\r\n");
        assertThat(hear(first)).isEqualTo("270369");
        assertThat(hear(second)).isEqualTo("270369");
        assertThat(System.nanoTime() - start).isGreaterThanOrEqualTo(80_000_000);
        say(first, "4294967295 0\n");
        assertThat(hear(first)).isEqualTo("253983");
      }
      Backend.Account account = server.account();
      assertThat(account.calls()).isEqualTo(3);
      assertThat(Histograms.decode(account.lateness()).getTotalCount()).isEqualTo(3);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "GET / HTTP/1.1\r\n",
        "1\n",
        "1 2 1\n",
        "1 2 0 4\n",
        "1 2 0 0 0\n",
        "1 2 \n",
        "-1 5\n",
        "4294967296 1\n",
        "1 900000\n2 1\n"
      })
  void hangsUpOnAnythingButOneCallAtATime(String line) throws IOException {
    try (var loop = new Loop(Transport.best(), List.of(), false);
        Socket socket =
            connect(
                new BackendServer(loop).open("127.0.0.1", List.of(BackendSpec.healthy(null))))) {
      say(socket, line);
      assertThat(hear(socket)).isNull();
    }
  }

  @Test
  void aCallThatFollowsTheStartOfAnAccountIsCountedHoweverBusyTheLoopIs() throws IOException {
    try (var loop = new Loop(Transport.best(), List.of(), false)) {
      var server = new BackendServer(loop);
      try (Socket socket = connect(server.open("127.0.0.1", List.of(BackendSpec.healthy(null))))) {
        var caughtUp = new AtomicBoolean();
        loop.execute(
            () -> {
              LockSupport.parkNanos(50_000_000);
              caughtUp.set(true);
            });
        server.begin(0, false);
        assertThat(caughtUp).isTrue();
        say(socket, "1 0\n");
        assertThat(hear(socket)).isEqualTo("270369");
        assertThat(server.account().calls()).isEqualTo(1);
      }
    }
  }

  @Test
  void aStallHoldsOnlyItsOwnBackendWhileMeasuringAndIsNotLateness() throws IOException {
    var stalling = new BackendSpec("pay", 1, 0, new BackendSpec.Stall(0, 500_000_000));
    try (var loop = new Loop(Transport.best(), List.of(), false)) {
      var server = new BackendServer(loop);
      int port = server.open("127.0.0.1", List.of(BackendSpec.healthy(1), stalling));
      try (Socket first = connect(port);
          Socket second = connect(port)) {
        server.begin(0, false);
        say(first, "1 0 1\n");
        assertThat(hear(first)).isEqualTo("270369");
        assertThat(Histograms.decode(server.account().lateness()).getTotalCount()).isEqualTo(1);

        long start = System.nanoTime();
        server.begin(0, true);
        assertThat(server.account().calls()).isZero();
        say(first, "1 0 1\n");
        say(second, "1 0 0\n");
        assertThat(hear(second)).isEqualTo("270369");
        assertThat(first.getInputStream().available()).isZero();
        assertThat(hear(first)).isEqualTo("270369");
        assertThat(System.nanoTime() - start).isGreaterThanOrEqualTo(500_000_000);
        assertThat(Histograms.decode(server.account().lateness()).getTotalCount()).isEqualTo(1);
      }
    }
  }

  @Test
  void theSameStatesFailEachTimeInTheShareAsked() throws IOException {
    var backends = List.of(BackendSpec.healthy(null), new BackendSpec("pay", null, 0.1, null));
    try (var loop = new Loop(Transport.best(), List.of(), false)) {
      var server = new BackendServer(loop);
      List<Integer> failed = failing(server.open("127.0.0.1", backends), " 0 1\n");
      assertThat(failed).hasSizeBetween(70, 130).hasSize((int) server.account().errors());
      int port = server.open("127.0.0.1", backends);
      assertThat(failing(port, " 1 1\n")).isEqualTo(failed);
      assertThat(failing(port, " 0\n")).isEmpty();
    }
  }

  private static List<Integer> failing(int port, String afterState) throws IOException {
    var states = new ArrayList<Integer>();
    try (Socket socket = connect(port)) {
      for (int state = 1; state <= 1000; state++) {
        say(socket, state + afterState);
        if (hear(socket).equals("ERR")) {
          states.add(state);
        }
      }
    }
    return states;
  }

  private static Socket connect(int port) throws IOException {
    var socket = new Socket(InetAddress.getLoopbackAddress(), port);
    socket.setSoTimeout(10_000);
    return socket;
  }

  private static void say(Socket socket, String text) throws IOException {
    socket.getOutputStream().write(text.getBytes(US_ASCII));
  }

  private static String hear(Socket socket) throws IOException {
    return new BufferedReader(new InputStreamReader(socket.getInputStream(), US_ASCII)).readLine();
  }
}
