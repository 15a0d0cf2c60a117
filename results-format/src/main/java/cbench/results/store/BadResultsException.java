package cbench.results.store;

import org.jspecify.annotations.Nullable;

/** Stored results that can't be used. The message names the file and the cause. */
public final class BadResultsException extends RuntimeException {
  private static final long serialVersionUID = 1;

  BadResultsException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
