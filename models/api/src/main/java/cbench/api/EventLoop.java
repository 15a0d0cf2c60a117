package cbench.api;

import java.net.SocketAddress;
import java.nio.channels.SocketChannel;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/**
 * A selector with a queue of tasks. One thread turns it, and every callback runs on that thread;
 * any thread may give it tasks, clients and calls.
 */
public interface EventLoop extends Executor {

  /** Runs the callbacks of the ready sockets, sleeping until there is one or a task. */
  void awaitEvents();

  /** Runs the callbacks of the sockets that are ready now. */
  void pollEvents();

  /** Runs the tasks queued so far. Those that they queue wait for the next turn. */
  void runTasks();

  /** Reads a client's requests and gives them to {@code handler}, each after the last's reply. */
  void adopt(SocketChannel client, Consumer<Exchange> handler);

  /** A new pool of backend connections, whose calls complete on this loop. */
  AsyncBackend backend();

  /** Connects without blocking. Calls may be made at once. */
  Link connect(SocketAddress address);

  /**
   * Starts a worker process without blocking.
   *
   * @param ready is told once the worker can take a request
   * @param gone is told when it has died or was stopped, after any request that it failed
   */
  void spawn(Consumer<Worker> ready, Consumer<Worker> gone);
}
