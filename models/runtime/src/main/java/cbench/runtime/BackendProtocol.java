package cbench.runtime;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The backend's two lines: {@code STATE MICROS}, answered by {@code STATE}. */
public final class BackendProtocol {
  private BackendProtocol() {}

  /** The line, without its end. */
  public static String call(int state, long micros) {
    return String.join(" ", Integer.toUnsignedString(state), Long.toString(micros));
  }

  /** The state in the backend's answer, which is null if the connection dropped instead. */
  public static int state(@Nullable String answer) throws IOException {
    if (answer == null) {
      throw new IOException("the connection was lost");
    }
    try {
      return Integer.parseUnsignedInt(answer);
    } catch (NumberFormatException _) {
      throw new IOException("it answered " + answer);
    }
  }

  /** Completes {@code call} with the state in {@code answer}, or fails it. */
  public static void complete(CompletableFuture<Integer> call, @Nullable String answer) {
    try {
      call.complete(state(answer));
    } catch (IOException e) {
      call.completeExceptionally(e);
    }
  }
}
