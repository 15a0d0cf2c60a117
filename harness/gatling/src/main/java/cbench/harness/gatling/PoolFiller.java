package cbench.harness.gatling;

import cbench.harness.load.Exchange;
import cbench.harness.work.DrawnRequest;
import io.netty.channel.EventLoop;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * Fills Gatling's pool of connections, which only requests can do: ever more empty ones at once.
 */
final class PoolFiller {
  /** More new connections at once could overflow a server's listen backlog. */
  private static final int MOST_DIALLING = 256;

  private final int wanted;
  private final EventLoop loop;
  private final Consumer<Call> gatling;
  private final CompletableFuture<Boolean> filled = new CompletableFuture<>();
  private int open;
  private int unanswered;

  private PoolFiller(int wanted, EventLoop loop, Consumer<Call> gatling) {
    this.wanted = wanted;
    this.loop = loop;
    this.gatling = gatling;
  }

  static CompletableFuture<Boolean> fillPool(int wanted, EventLoop loop, Consumer<Call> gatling) {
    var greeter = new PoolFiller(wanted, loop, gatling);
    loop.execute(greeter::wave);
    return greeter.filled;
  }

  private void wave() {
    if (open == wanted) {
      filled.complete(true);
      return;
    }
    open = Math.min(wanted, open + MOST_DIALLING);
    unanswered = open;
    for (int i = 0; i < open; i++) {
      gatling.accept(
          new Call(Call.GREETING, new Exchange(0, DrawnRequest.OPAQUE, 1), _ -> ended()));
    }
  }

  /** A server that fails these will fail the measured ones, which is where that is reported. */
  private void ended() {
    if (--unanswered == 0) {
      loop.execute(this::wave);
    }
  }
}
