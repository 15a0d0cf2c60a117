package cbench.api;

import java.util.function.Consumer;

/** Runs a request's steps as a chain of callbacks, holding no thread while it waits. */
public interface AsyncInterpreter {

  /**
   * Starts the request on the calling thread, which should belong to {@link Placement#home}. Calls
   * {@code done} exactly once, perhaps before returning.
   */
  void run(Request request, Consumer<Reply> done);
}
