package cbench.harness.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.sun.net.httpserver.HttpServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;

/**
 * A user's JVM service that queries the backend once for each request. With an argument it does so
 * eleven times, and allocates a megabyte.
 */
public final class QueryingServer {
  static volatile byte[] garbage;

  private QueryingServer() {}

  public static void main(String[] arguments) throws IOException {
    boolean wasteful = arguments.length > 0;
    URI backend = URI.create("tcp://" + System.getenv("BACKEND"));
    var database = new Socket(InetAddress.getLoopbackAddress(), backend.getPort());
    var rows = new BufferedReader(new InputStreamReader(database.getInputStream(), US_ASCII));
    var address =
        new InetSocketAddress(
            InetAddress.getLoopbackAddress(), Integer.parseInt(System.getenv("PORT")));
    HttpServer.create(
            address,
            10,
            "/",
            exchange -> {
              for (int query = 0; query < (wasteful ? 11 : 1); query++) {
                database.getOutputStream().write("7 100\n".getBytes(US_ASCII));
                rows.readLine();
              }
              if (wasteful) {
                waste();
              }
              exchange.sendResponseHeaders(204, -1);
              exchange.close();
            })
        .start();
  }

  private static void waste() {
    garbage = new byte[1_000_000];
  }
}
