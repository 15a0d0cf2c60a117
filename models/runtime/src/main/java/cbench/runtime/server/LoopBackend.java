package cbench.runtime.server;

import cbench.api.AsyncBackend;
import cbench.api.Step;
import cbench.runtime.steps.BackendProtocol;
import java.net.SocketAddress;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;

/** The backend's non-blocking driver. Its connection pool grows to the most calls made at once. */
final class LoopBackend implements AsyncBackend {
  private final SelectorLoop loop;
  private final SocketAddress address;
  private final Deque<LoopLink> idle = new ConcurrentLinkedDeque<>();

  LoopBackend(SelectorLoop loop, SocketAddress address) {
    this.loop = loop;
    this.address = address;
  }

  @Override
  public CompletableFuture<Integer> call(int state, Step.Leaf wait) {
    var call = new CompletableFuture<Integer>();
    LoopLink link = take();
    link.call(
        BackendProtocol.call(state, wait),
        answer -> {
          if (answer != null) {
            idle.push(link);
          }
          BackendProtocol.complete(call, answer);
        });
    return call;
  }

  private LoopLink take() {
    for (LoopLink link = idle.poll(); link != null; link = idle.poll()) {
      if (link.isOpen()) {
        return link;
      }
    }
    return loop.connect(address);
  }
}
