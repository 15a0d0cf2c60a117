package cbench.harness.trial;

import static java.nio.charset.StandardCharsets.US_ASCII;

import cbench.api.Request;
import cbench.api.Step;
import cbench.api.Xorshift;
import cbench.harness.work.AnswerOracle;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** A step server with one deliberate fault, named by its first argument. */
public final class BrokenServer {
  private static final AtomicInteger SERVED = new AtomicInteger();
  private static final AtomicInteger EARLIER_ANSWER = new AtomicInteger();
  private static final Map<Long, int[]> SHORTCUTS = new ConcurrentHashMap<>();

  /** The request at which a fault begins: after the timing of the step, and in the measurement. */
  private static final int FAULTY_REQUEST = 40;

  private static String fault = "";

  private BrokenServer() {}

  public static void main(String[] arguments) throws IOException {
    fault = arguments[0];
    var listener =
        new ServerSocket(
            Integer.parseInt(System.getenv("PORT")), 1000, InetAddress.getLoopbackAddress());
    while (true) {
      Socket client = listener.accept();
      Thread.ofPlatform().start(() -> serve(client));
    }
  }

  private static void serve(Socket client) {
    int backendPort = Integer.parseInt(System.getenv("BACKEND").replaceFirst(".*:", ""));
    try (client;
        var backend = new Socket(InetAddress.getLoopbackAddress(), backendPort)) {
      var requests = new BufferedReader(new InputStreamReader(client.getInputStream(), US_ASCII));
      var replies = new BufferedReader(new InputStreamReader(backend.getInputStream(), US_ASCII));
      for (String line = requests.readLine(); line != null; line = requests.readLine()) {
        if (line.startsWith("GET ")) {
          String body =
              Integer.toUnsignedString(
                  answer(Request.parse(line.split(" ", 0)[1]), backend, replies));
          client
              .getOutputStream()
              .write(
                  ("HTTP/1.1 200 OK\r\nContent-Length: " + body.length() + "\r\n\r\n" + body)
                      .getBytes(US_ASCII));
        }
      }
    } catch (IOException | InterruptedException _) {
      // The client has gone.
    }
  }

  private static int answer(Request request, Socket backend, BufferedReader replies)
      throws IOException, InterruptedException {
    int served = SERVED.incrementAndGet();
    if (fault.equals("never-answers") || (fault.equals("hangs") && served >= FAULTY_REQUEST)) {
      Thread.sleep(60_000);
    }
    if (fault.equals("sleeps-in-turn")) {
      synchronized (SERVED) {
        Thread.sleep(100);
      }
    }
    if (fault.equals("crashes") && served == FAULTY_REQUEST) {
      System.out.println("last words");
      Runtime.getRuntime().halt(7);
    }
    int state = request.seed();
    for (Step step : request.steps()) {
      long amount = ((Step.Leaf) step).amount();
      if (step.kind() == Step.Kind.CPU) {
        state = fault.equals("jumps-ahead") ? shortcut(state, amount) : Xorshift.run(state, amount);
      } else if (fault.equals("fakes-the-backend")) {
        state = Xorshift.next(state);
      } else if (!(fault.equals("skips-a-step") && served == FAULTY_REQUEST)) {
        long micros = fault.equals("shortens-waits") ? 0 : amount;
        backend
            .getOutputStream()
            .write((Integer.toUnsignedString(state) + " " + micros + "\n").getBytes(US_ASCII));
        state = Integer.parseUnsignedInt(replies.readLine());
      }
    }
    int earlier = EARLIER_ANSWER.getAndSet(state);
    return fault.equals("crosses-replies") && served == FAULTY_REQUEST ? earlier : state;
  }

  /** Returns the right answer without doing the work. */
  private static int shortcut(int state, long rounds) {
    int[] images =
        SHORTCUTS.computeIfAbsent(
            rounds,
            _ ->
                IntStream.range(0, 32)
                    .map(
                        bit ->
                            AnswerOracle.answer(
                                1 << bit, List.of(new Step.Leaf(Step.Kind.CPU, rounds))))
                    .toArray());
    return IntStream.range(0, 32)
        .filter(bit -> (state >>> bit & 1) == 1)
        .map(bit -> images[bit])
        .reduce(0, (a, b) -> a ^ b);
  }
}
