package cbench.api;

import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** The sockets, HTTP and interpreters that a model builds on. Any thread may call it. */
public interface Host {

  Options options();

  /**
   * Blocks until a client connects. The first call binds the port, which tells the harness that the
   * server is ready. So make an interpreter before it, since the first interpreter opens the
   * database's connections and creates the {@link Call}s.
   */
  SocketChannel accept() throws IOException;

  /** Answers a client's requests on the calling thread, blocking, until the client leaves. */
  void converse(SocketChannel client, Interpreter handler);

  /** Returns a new loop, which the caller must run. */
  EventLoop eventLoop();

  /** Returns a new loop that runs on a thread of its own. */
  default EventLoop startLoop(String threadName) {
    EventLoop loop = eventLoop();
    Thread.ofPlatform()
        .name(threadName)
        .start(
            () -> {
              while (true) {
                loop.awaitEvents();
                loop.runTasks();
              }
            });
    return loop;
  }

  /** Accepts clients for ever. {@code handler} gets each request on the loop and must not block. */
  default void acceptOnto(EventLoop loop, Consumer<Exchange> handler) throws IOException {
    while (true) {
      loop.adopt(accept(), handler);
    }
  }

  /** Returns a new interpreter that runs a parallel group's extra branches on platform threads. */
  Interpreter interpreter();

  /**
   * Returns a new interpreter.
   *
   * @param branches runs the extra branches of a parallel group, and must not queue them
   * @param sliceNanos how long a CPU step runs before its virtual thread yields; 0 for never
   */
  Interpreter interpreter(Executor branches, long sliceNanos);

  AsyncInterpreter asyncInterpreter(AsyncBackend backend, Placement placement);

  /** Serves {@code path} outside the model; {@code page} turns the query into the body. */
  void page(String path, UnaryOperator<String> page);
}
