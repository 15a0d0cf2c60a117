package cbench.harness.dynamic;

import java.util.function.Supplier;

/**
 * Why a response is not the answer that the scenario asks for.
 *
 * @param cause words that results publish, and which therefore quote no value
 * @param example says what was expected and what came, for the log. Call it before the response's
 *     connection is used again.
 */
public record Mismatch(String cause, Supplier<String> example) {
  /** Returns the cause for a status that is not the one wanted. */
  public static String ofStatus(int status) {
    return "status " + status;
  }
}
