package cbench.api;

import java.util.function.Consumer;

/** A process that runs one request at a time. Use it only on the loop that spawned it. */
public interface Worker {

  /** Runs the request and calls {@code done} once, with a 502 if the process dies first. */
  void run(Request request, Consumer<Reply> done);

  /** Returns how many requests the worker has been given. */
  long served();

  boolean isAlive();

  void stop();
}
