package cbench.api;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A non-blocking connection to a peer that answers each line with a line, in order. */
public interface Link {

  /**
   * Sends a line from any thread. {@code answer} is called once, on the loop, with the peer's line,
   * or with null if the connection is lost.
   */
  void call(String line, Consumer<@Nullable String> answer);
}
