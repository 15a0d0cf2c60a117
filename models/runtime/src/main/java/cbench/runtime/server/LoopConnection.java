package cbench.runtime.server;

import cbench.api.Exchange;
import cbench.api.Reply;
import cbench.api.Request;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A client on an event loop, with one request in progress at a time. It stays registered for reads
 * meanwhile, which saves two system calls a request, and is paused only if it pipelines requests.
 */
final class LoopConnection extends LoopSocket {
  private static final int IDLE = 0;
  private static final int BUSY = 1;
  private static final int PAUSED = 2;

  private final Router router;
  private final Consumer<Exchange> handler;
  private final AtomicInteger state = new AtomicInteger(IDLE);
  private @Nullable HttpCodec codec;
  private boolean finished;

  /** What a paused client sent beyond the request in progress, or null if nothing was read. */
  private @Nullable ByteBuffer pipelined;

  LoopConnection(
      SelectorLoop loop, SocketChannel client, Router router, Consumer<Exchange> handler) {
    super(loop, client);
    this.router = router;
    this.handler = handler;
  }

  @Override
  void readable() throws IOException {
    if (state.compareAndSet(BUSY, PAUSED)) {
      pause(true);
    } else {
      consume(read());
    }
  }

  @Override
  void closed() {
    finished = true;
  }

  private void consume(ByteBuffer bytes) {
    while (bytes.hasRemaining() && !finished) {
      if (state.compareAndSet(BUSY, PAUSED)) {
        pipelined = ByteBuffer.allocate(bytes.remaining()).put(bytes).flip();
        pause(true);
        return;
      }
      if (codec == null) {
        codec = new HttpCodec(router);
      }
      Router.Route route = codec.decode(bytes);
      if (route != null) {
        finished = codec.isLast();
        dispatch(route, finished);
      }
    }
  }

  private void dispatch(Router.Route route, boolean last) {
    if (route instanceof Router.Work work) {
      state.set(BUSY);
      handler.accept(new Pending(this, work.request(), last));
    } else {
      reply(((Router.Answer) route).reply(), last);
    }
  }

  /**
   * Becomes idle before writing, since the next request may arrive before the write returns. The
   * lock keeps the two replies in order.
   */
  private synchronized void reply(Reply reply, boolean last) {
    boolean paused = state.getAndSet(IDLE) == PAUSED;
    send(HttpCodec.encode(reply, last));
    if (last) {
      endOutput();
    }
    if (paused) {
      loop.execute(this::resume);
    }
  }

  private void resume() {
    ByteBuffer bytes = pipelined;
    pipelined = null;
    pause(false);
    if (bytes != null) {
      consume(bytes);
    }
  }

  private record Pending(LoopConnection connection, Request request, boolean last)
      implements Exchange {
    @Override
    public void reply(Reply reply) {
      connection.reply(reply, last);
    }
  }
}
