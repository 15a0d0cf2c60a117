package cbench.runtime.steps;

import cbench.api.Step;
import cbench.runtime.StepFailure;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The backend answers the line {@code STATE MICROS [BACKEND [USE]]} with a state or a word. */
public final class BackendProtocol {
  private BackendProtocol() {}

  /** Returns the line for a {@code wait} or {@code block} step, without its line feed. */
  public static String call(int state, Step.Leaf step) {
    String line = String.join(" ", Integer.toUnsignedString(state), Long.toString(step.amount()));
    if (step.use() != Step.PoolUse.BORROW) {
      return String.join(
          " ", line, Integer.toString(step.backend()), Integer.toString(step.use().number()));
    }
    return step.backend() == 0 ? line : String.join(" ", line, Integer.toString(step.backend()));
  }

  /**
   * Returns the state in the backend's answer. Throws if {@code answer} is null, which means that
   * the connection dropped, or if it is a word such as {@code ERR}, after which the connection is
   * still usable.
   */
  public static int state(@Nullable String answer) throws IOException {
    if (answer == null) {
      throw new IOException("the connection was lost");
    }
    switch (answer) {
      case "ERR" -> throw new StepFailure("the backend answered with an error");
      case "BUSY" -> throw StepFailure.noConnection();
      case "LATE" -> throw StepFailure.late();
      default -> {}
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
