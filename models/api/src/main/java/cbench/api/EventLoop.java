package cbench.api;

import java.net.SocketAddress;
import java.nio.channels.SocketChannel;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/**
 * A selector with a queue of tasks. One thread runs the loop and all of its callbacks; any thread
 * may give it tasks, clients and calls.
 */
public interface EventLoop extends Executor {

  /** Sleeps until a socket is ready or a task is queued, and runs the ready sockets' callbacks. */
  void awaitEvents();

  /** Runs the callbacks of the sockets that are ready now. */
  void pollEvents();

  /** Runs the tasks queued so far. Any tasks that they queue wait for the next call. */
  void runTasks();

  /** Passes a client's requests to {@code handler}, each once the previous one has its reply. */
  void adopt(SocketChannel client, Consumer<Exchange> handler);

  /** Returns a new pool of backend connections, whose calls complete on this loop. */
  AsyncBackend backend();

  /** Connects without blocking. Calls may be made at once. */
  Link connect(SocketAddress address);

  /**
   * Starts a worker process without blocking.
   *
   * @param ready is called once the worker can take a request
   * @param gone is called when the worker has died or was stopped, after its request has failed
   */
  void spawn(Consumer<Worker> ready, Consumer<Worker> gone);
}
