package cbench.api;

import java.util.function.Consumer;

/** Runs a request's steps as a chain of callbacks, holding no thread while it waits. */
public interface AsyncInterpreter {

  /**
   * Starts on the calling thread, which should be one of {@link Placement#home}. Tells {@code done}
   * exactly once, perhaps before returning.
   */
  void run(Request request, Consumer<Reply> done);
}
