package cbench.runtime.server;

import cbench.api.AsyncBackend;
import cbench.api.EventLoop;
import cbench.api.Exchange;
import cbench.api.Worker;
import cbench.runtime.SocketIo;
import cbench.runtime.Startup;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;

/** An event loop on a {@code java.nio} selector. */
final class SelectorLoop implements EventLoop {
  private final Router router;
  final Selector selector;
  private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
  private final Queue<Runnable> due = new ArrayDeque<>();

  private final Consumer<SelectionKey> dispatcher = this::dispatch;

  /** All of the loop's sockets share this buffer, so that an idle one holds none. */
  final ByteBuffer readBuffer = ByteBuffer.allocateDirect(16_384);

  /** While this is false the loop is awake, and no system call is needed to wake it. */
  private volatile boolean maySleep;

  SelectorLoop(Router router) {
    this.router = router;
    try {
      selector = Selector.open();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void awaitEvents() {
    maySleep = true;
    select(tasks.isEmpty());
    maySleep = false;
  }

  @Override
  public void pollEvents() {
    select(false);
  }

  private void select(boolean sleep) {
    try {
      if (sleep) {
        selector.select(dispatcher);
      } else {
        selector.selectNow(dispatcher);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void dispatch(SelectionKey key) {
    maySleep = false;
    ((LoopSocket) key.attachment()).ready(key);
  }

  @Override
  public void runTasks() {
    for (Runnable task = tasks.poll(); task != null; task = tasks.poll()) {
      due.add(task);
    }
    for (Runnable task = due.poll(); task != null; task = due.poll()) {
      task.run();
    }
  }

  @Override
  public void execute(Runnable task) {
    tasks.add(task);
    if (maySleep) {
      selector.wakeup();
    }
  }

  @Override
  public void adopt(SocketChannel client, Consumer<Exchange> handler) {
    new LoopConnection(this, client, router, handler).start();
  }

  @Override
  public AsyncBackend backend() {
    return new LoopBackend(this, Startup.backend());
  }

  @Override
  public LoopLink connect(SocketAddress address) {
    var link = new LoopLink(this, SocketIo.open(), () -> {});
    link.connect(address);
    return link;
  }

  @Override
  public void spawn(Consumer<Worker> ready, Consumer<Worker> gone) {
    WorkerProcess.spawn(this, ready, gone);
  }
}
