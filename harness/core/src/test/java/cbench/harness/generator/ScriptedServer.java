package cbench.harness.generator;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import cbench.harness.dynamic.Values;
import cbench.harness.load.LoadSpec;
import cbench.harness.load.Tls;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A loopback server that does with each request what a test tells it to. */
public final class ScriptedServer implements AutoCloseable {
  public static final String OK = "HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok";

  private final ServerSocket listener;
  private final AtomicInteger count = new AtomicInteger();
  private final Queue<Socket> sockets = new ConcurrentLinkedQueue<>();
  private final Queue<String> requests = new ConcurrentLinkedQueue<>();

  /** Runs on the connection's own thread. */
  public interface Script {
    void play(Call call) throws IOException, InterruptedException;
  }

  /** A request, with its body, and its place among all that the server has had. */
  public record Call(int index, String request, Socket socket) {
    public void send(String text) throws IOException {
      socket.getOutputStream().write(text.getBytes(ISO_8859_1));
    }
  }

  public ScriptedServer(Script script) throws IOException {
    this(new ServerSocket(0, 4096, InetAddress.getLoopbackAddress()), script);
  }

  public ScriptedServer(ServerSocket listener, Script script) {
    this.listener = listener;
    Thread.startVirtualThread(() -> accept(script));
  }

  public int port() {
    return listener.getLocalPort();
  }

  public String url() {
    return "http://127.0.0.1:" + port() + "/";
  }

  LoadSpec.Target target() {
    return LoadSpec.Target.get(URI.create(url()));
  }

  LoadSpec.Target target(String method) {
    return new LoadSpec.Target(
        URI.create(url()), null, false, method, List.of(), null, Tls.DEFAULT, Values.NONE);
  }

  public List<String> requests() {
    return List.copyOf(requests);
  }

  int connections() {
    return sockets.size();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    for (Socket socket : sockets) {
      socket.close();
    }
  }

  private void accept(Script script) {
    try {
      while (true) {
        Socket socket = listener.accept();
        sockets.add(socket);
        Thread.startVirtualThread(() -> serve(socket, script));
      }
    } catch (IOException _) {
      // The test is over.
    }
  }

  private void serve(Socket socket, Script script) {
    try (socket) {
      socket.setTcpNoDelay(true);
      var in = new BufferedInputStream(socket.getInputStream());
      var head = new StringBuilder();
      for (int next = in.read(); next >= 0; next = in.read()) {
        if (head.append((char) next).indexOf("\r\n\r\n", head.length() - 4) >= 0) {
          Matcher length = Pattern.compile("Content-Length: (\\d+)").matcher(head);
          byte[] body = in.readNBytes(length.find() ? Integer.parseInt(length.group(1)) : 0);
          String request = head + new String(body, ISO_8859_1);
          head.setLength(0);
          requests.add(request);
          script.play(new Call(count.getAndIncrement(), request, socket));
        }
      }
    } catch (IOException | InterruptedException _) {
      // One side hung up.
    }
  }
}
