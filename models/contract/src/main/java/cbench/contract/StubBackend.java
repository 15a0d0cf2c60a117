package cbench.contract;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import cbench.api.Xorshift;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Answers as the real backend does, and lets a test hold or fail calls instead of timing them. */
final class StubBackend implements AutoCloseable {
  /** A call for this long is held until the test releases it. */
  static final long HELD = 777_777_777;

  /** A call for this long loses its connection. */
  static final long DROPPED = 888_888_888;

  /** A call for this long is answered with an error. */
  static final long ERR = 999_999_999;

  /** A call for this long finds no connection of the pool in time. */
  static final long BUSY = 999_999_998;

  /** A call for this long passes its timeout. */
  static final long LATE = 999_999_997;

  private static final Map<Long, String> FAILURES = Map.of(ERR, "ERR", BUSY, "BUSY", LATE, "LATE");

  final Deque<String> lines = new ConcurrentLinkedDeque<>();
  final AtomicInteger calls = new AtomicInteger();
  final AtomicInteger connections = new AtomicInteger();
  private final BlockingQueue<CountDownLatch> held = new LinkedBlockingQueue<>();
  private final ServerSocket listener =
      new ServerSocket(0, 1000, InetAddress.ofLiteral(TestSupport.HOST));

  StubBackend() throws IOException {
    Thread.ofPlatform().daemon().start(this::acceptAll);
  }

  String address() {
    return TestSupport.HOST + ":" + listener.getLocalPort();
  }

  /** Waits for the next held call, and returns the latch that releases it. */
  CountDownLatch nextHeld() throws InterruptedException {
    return requireNonNull(held.poll(30, TimeUnit.SECONDS), "no call reached the backend");
  }

  /** Returns true if no held call arrives in far more time than a free server needs to make one. */
  boolean getsNoHeldCall() throws InterruptedException {
    Thread.sleep(250);
    return held.isEmpty();
  }

  private void acceptAll() {
    try {
      while (true) {
        Socket socket = listener.accept();
        connections.incrementAndGet();
        Thread.startVirtualThread(() -> answerAll(socket));
      }
    } catch (IOException _) {
      // The listener was closed.
    }
  }

  private void answerAll(Socket socket) {
    try (socket) {
      var in = new BufferedReader(new InputStreamReader(socket.getInputStream(), US_ASCII));
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        calls.incrementAndGet();
        lines.add(line);
        String[] words = line.split(" ", 3);
        long micros = Long.parseLong(words[1]);
        if (micros == DROPPED) {
          return;
        } else if (micros == HELD) {
          var release = new CountDownLatch(1);
          held.add(release);
          release.await();
        } else if (!FAILURES.containsKey(micros)) {
          TimeUnit.MICROSECONDS.sleep(micros);
        }
        int state = Xorshift.next(Integer.parseUnsignedInt(words[0]));
        String answer = FAILURES.getOrDefault(micros, Integer.toUnsignedString(state));
        socket.getOutputStream().write((answer + "\n").getBytes(US_ASCII));
      }
    } catch (IOException | InterruptedException _) {
      // The server has gone.
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
