package cbench.harness.trial;

import org.jspecify.annotations.Nullable;

/**
 * The server under test did something that ends its trial. The message is published, so it holds
 * only cbench's own words and figures. Whatever is quoted belongs in the detail, which goes to the
 * log.
 */
final class TrialFailure extends RuntimeException {
  private final boolean wrongAnswer;
  private final @Nullable String detail;

  TrialFailure(String message) {
    this(message, false);
  }

  TrialFailure(String message, boolean wrongAnswer) {
    super(message);
    this.wrongAnswer = wrongAnswer;
    this.detail = null;
  }

  TrialFailure(String message, String detail) {
    super(message);
    this.wrongAnswer = false;
    this.detail = detail;
  }

  boolean wrongAnswer() {
    return wrongAnswer;
  }

  String addDetailTo(String log) {
    return detail == null
        ? log
        : (log.stripTrailing() + "\ncbench: " + detail + "\n").stripLeading();
  }
}
