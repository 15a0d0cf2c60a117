package cbench.api;

import org.jspecify.annotations.Nullable;

/**
 * A user's own code, run as a {@code call} step. Before it accepts requests, each server process
 * makes one instance with the public no-argument constructor.
 */
public interface Call {
  /**
   * Runs on whichever thread the model chooses, for many requests at once, and may block. An
   * exception fails that one request.
   *
   * @param seed differs between requests, and is the same for every contender of a round
   * @return anything; it is consumed, so that the compiler cannot drop the work
   */
  @Nullable Object run(int seed) throws Exception;
}
