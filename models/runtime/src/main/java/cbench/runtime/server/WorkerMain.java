package cbench.runtime.server;

import cbench.api.Interpreter;
import cbench.api.Request;
import cbench.runtime.Lifetime;
import cbench.runtime.LineSocket;
import cbench.runtime.steps.BlockingInterpreter;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;

/** The main class of a worker process, which answers requests from the front's Unix socket. */
public final class WorkerMain {
  private WorkerMain() {}

  public static void main(String[] args) {
    Lifetime.bindToStdin();
    Interpreter steps = new BlockingInterpreter();
    try (var front = new LineSocket(SocketChannel.open(UnixDomainSocketAddress.of(args[0])))) {
      while (true) {
        front.write(steps.run(Request.parse(front.read())).line());
      }
    } catch (IOException _) {
      // The front has retired this worker, or is gone.
      System.exit(0);
    }
  }
}
