package cbench.harness.assess;

import org.jspecify.annotations.Nullable;

/**
 * The server under test did something that ends its trial. The message is published, so it holds
 * only cbench's own words and figures. Whatever is quoted belongs in the detail, which goes to the
 * log.
 */
public final class TrialFailure extends RuntimeException {
  private final boolean wrongAnswer;
  private final @Nullable String detail;

  public TrialFailure(String message) {
    this(message, false);
  }

  public TrialFailure(String message, boolean wrongAnswer) {
    super(message);
    this.wrongAnswer = wrongAnswer;
    this.detail = null;
  }

  public TrialFailure(String message, String detail) {
    super(message);
    this.wrongAnswer = false;
    this.detail = detail;
  }

  public boolean wrongAnswer() {
    return wrongAnswer;
  }

  public String addDetailTo(String log) {
    return detail == null
        ? log
        : (log.stripTrailing() + "\ncbench: " + detail + "\n").stripLeading();
  }
}
