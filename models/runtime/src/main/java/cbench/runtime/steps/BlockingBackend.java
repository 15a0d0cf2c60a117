package cbench.runtime.steps;

import cbench.api.Step;
import cbench.runtime.LineSocket;
import java.io.IOException;
import java.net.SocketAddress;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;

/** The backend's blocking driver. Its connection pool grows to the most calls made at once. */
final class BlockingBackend {
  private final SocketAddress address;
  private final Deque<LineSocket> idle = new ConcurrentLinkedDeque<>();

  BlockingBackend(SocketAddress address) {
    this.address = address;
  }

  /** Never retries, since the backend may have served a call whose answer was lost. */
  int call(int state, Step.Leaf step) throws IOException {
    LineSocket pooled = idle.poll();
    LineSocket socket = pooled == null ? LineSocket.connect(address) : pooled;
    String answer;
    try {
      socket.write(BackendProtocol.call(state, step));
      answer = socket.read();
    } catch (IOException e) {
      socket.close();
      throw e;
    }
    idle.push(socket);
    return BackendProtocol.state(answer);
  }
}
