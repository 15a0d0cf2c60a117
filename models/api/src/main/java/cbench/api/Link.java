package cbench.api;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A non-blocking connection to a peer that answers each line with a line, in order. */
public interface Link {

  /** Sends from any thread. {@code answer} is told once, on the loop: null if the peer is gone. */
  void call(String line, Consumer<@Nullable String> answer);
}
