package cbench.benchmark;

import cbench.harness.Installation;
import cbench.results.store.ResultsFile;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A small HTTP server for the gate to judge. Its argument names a fault; without one it is the
 * baseline.
 */
public final class FaultyServer {
  /**
   * Each fault, with the load under which it is to be found and words from the label of the figure
   * that shows it.
   */
  enum Fault {
    SLOW_AT_A_LOW_RATE("a doubled median at 5 req/s", 5, 3, "median latency"),
    ONE_KIND("one kind, 5% of the mix, 25 times slower", 600, 1, "of export requests"),
    TAIL("30% of requests 200 ms slower", 600, 1, "p9"),
    FAILURES("failures going from 0.4% to 2.5%", 900, 1, "not answered"),
    ERROR_PAGE("a short error page in place of the answer", 600, 1, "response size");

    final String description;
    final String figure;
    private final int rate;
    private final int seconds;

    Fault(String description, int rate, int seconds, String figure) {
      this.description = description;
      this.rate = rate;
      this.seconds = seconds;
      this.figure = figure;
    }

    String scenario() {
      // A JVM that compiles is warmed with 15,000 requests, which would take 20 s of each trial.
      List<String> command = Installation.command(FaultyServer.class, "-Xint");
      List<String> faulty = Stream.concat(command.stream(), Stream.of(name())).toList();
      var page = Map.of("name", "page", "weight", 95, "http", "/page");
      var export = Map.of("name", "export", "weight", 5, "http", "/export");
      return ResultsFile.json(
          Map.of(
              "contenders",
                  List.of(
                      Map.of(
                          "name",
                          "before",
                          "command",
                          command,
                          "env",
                          Map.of("FLAKY", this == FAILURES)),
                      Map.of("name", "after", "command", faulty)),
              "requests", this == ONE_KIND ? List.of(page, export) : List.of(page),
              "load", Map.of("rate", rate, "duration", seconds + "s")));
    }
  }

  private FaultyServer() {}

  public static void main(String[] arguments) throws IOException {
    Fault fault = arguments.length == 0 ? null : Fault.valueOf(arguments[0]);
    System.setProperty("sun.net.httpserver.nodelay", "true");
    var address =
        new InetSocketAddress(
            InetAddress.getLoopbackAddress(), Integer.parseInt(System.getenv("PORT")));
    HttpServer server = HttpServer.create(address, 1000, "/", exchange -> answer(exchange, fault));
    server.setExecutor(Executors.newCachedThreadPool());
    server.start();
  }

  private static void answer(HttpExchange exchange, @Nullable Fault fault) throws IOException {
    var random = ThreadLocalRandom.current();
    boolean export = exchange.getRequestURI().getPath().equals("/export");
    long millis =
        export && fault == Fault.ONE_KIND ? 500 : fault == Fault.SLOW_AT_A_LOW_RATE ? 40 : 20;
    millis += fault == Fault.TAIL && random.nextDouble() < 0.3 ? 200 : 0;
    LockSupport.parkNanos(millis * 1_000_000);
    double failing =
        fault == Fault.FAILURES ? 0.025 : Boolean.parseBoolean(System.getenv("FLAKY")) ? 0.004 : 0;
    var body = new byte[fault == Fault.ERROR_PAGE ? 26 : 2000];
    try (exchange) {
      exchange.sendResponseHeaders(random.nextDouble() < failing ? 503 : 200, body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
