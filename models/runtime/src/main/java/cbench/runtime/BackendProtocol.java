package cbench.runtime;

import cbench.api.Step;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The backend's lines: {@code STATE MICROS [BACKEND]}, answered by {@code STATE} or {@code ERR}.
 */
public final class BackendProtocol {
  private BackendProtocol() {}

  /** The line for a {@code wait} or {@code block} step, without its end. */
  public static String call(int state, Step.Leaf step) {
    String line = String.join(" ", Integer.toUnsignedString(state), Long.toString(step.amount()));
    return step.backend() == 0 ? line : String.join(" ", line, Integer.toString(step.backend()));
  }

  /**
   * The state in the backend's answer, which is null if the connection dropped instead. After
   * {@code ERR}, which throws too, the connection is still good.
   */
  public static int state(@Nullable String answer) throws IOException {
    if (answer == null) {
      throw new IOException("the connection was lost");
    }
    if (answer.equals("ERR")) {
      throw new StepFailure("the backend answered with an error");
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
