package cbench.harness.supervisor;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import cbench.harness.CannotMeasure;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.URI;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A server's port, for the few requests that are not load. */
record ServerEndpoint(String address, int port) {
  private static final int PATIENCE_MILLIS = 10_000;
  private static final int ROUND_TRIPS = 201;

  /** Says why the server is not ready, or returns null if it is. */
  @Nullable String lack(@Nullable String path) {
    try (var socket = new Socket()) {
      socket.connect(new InetSocketAddress(address, port), PATIENCE_MILLIS);
    } catch (IOException _) {
      return "it accepted no connection on port %s, which it is given as $PORT and ${port}"
          .formatted(port);
    }
    if (path == null) {
      return null;
    }
    try {
      HttpURLConnection connection = open(path);
      int status = connection.getResponseCode();
      connection.disconnect();
      return status == 200 ? null : "it answered " + path + " with " + status + ", not 200";
    } catch (IOException e) {
      return silence(path, e);
    }
  }

  String fetch(String target) {
    try (InputStream body = open(target).getInputStream()) {
      return new String(body.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new CannotMeasure(silence(target, e), e);
    }
  }

  /** Returns the median time of a call that asks for no wait. The port must be a backend's. */
  double roundTripUs() {
    try (var socket = new Socket()) {
      socket.connect(new InetSocketAddress(address, port), PATIENCE_MILLIS);
      socket.setTcpNoDelay(true);
      socket.setSoTimeout(PATIENCE_MILLIS);
      var answers = new BufferedReader(new InputStreamReader(socket.getInputStream(), US_ASCII));
      var nanos = new long[ROUND_TRIPS];
      for (int i = 0; i < nanos.length; i++) {
        long start = System.nanoTime();
        socket.getOutputStream().write("1 0\n".getBytes(US_ASCII));
        requireNonNull(answers.readLine());
        nanos[i] = System.nanoTime() - start;
      }
      Arrays.sort(nanos);
      return nanos[ROUND_TRIPS / 2] / 1e3;
    } catch (IOException e) {
      throw new CannotMeasure(
          "the server's host can't reach %s:%d (%s); open the hosts' ports to each other, or give the right address as HOST=ADDRESS"
              .formatted(address, port, e.getMessage()),
          e);
    }
  }

  private HttpURLConnection open(String target) throws IOException {
    URI url = URI.create("http://" + address + ":" + port + target);
    var connection = (HttpURLConnection) url.toURL().openConnection(Proxy.NO_PROXY);
    connection.setInstanceFollowRedirects(false);
    connection.setReadTimeout(PATIENCE_MILLIS);
    return connection;
  }

  private static String silence(String target, IOException cause) {
    return "it did not answer " + target + ": " + cause.getMessage();
  }
}
