package cbench.api;

import java.util.function.Consumer;

/** A process that runs one request at a time. Use it only on the loop that spawned it. */
public interface Worker {

  /** Tells {@code done} once: 502 if the process dies first. */
  void run(Request request, Consumer<Reply> done);

  /** How many requests it has been given. */
  long served();

  boolean isAlive();

  void stop();
}
