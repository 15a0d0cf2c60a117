package cbench.runtime;

import cbench.api.Reply;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Ends one request with an error status. It has no stack trace, since a failing backend causes
 * thousands.
 */
public final class StepFailure extends IOException {
  private static final Set<String> LOGGED = ConcurrentHashMap.newKeySet();

  private final int status;

  /** Makes a 502 that is not logged. Its reply's {@code body} must be one line of ASCII. */
  public StepFailure(String body) {
    this(502, body);
  }

  private StepFailure(int status, String body) {
    super(body);
    this.status = status;
  }

  /** Returns the failure of a request that has waited for a pool until its timeout. */
  public static StepFailure noConnection() {
    return new StepFailure(503, "no connection of the pool became free in time");
  }

  /** Returns the failure of a call that has passed its timeout. */
  public static StepFailure late() {
    return new StepFailure(504, "the backend did not answer in time");
  }

  /**
   * Returns the failure of {@code step}, and logs its cause the first time. If the cause is a
   * system limit, this ends the server.
   */
  public static StepFailure logged(String step, Throwable cause) {
    Lifetime.failOnLimit(cause);
    if (LOGGED.add(step)) {
      System.err.println(
          step + " failed (logged only once): " + cause.toString().replace('\n', ' '));
    }
    return new StepFailure(step + " failed; the server's log has the cause");
  }

  /** Returns the reply to a failed request, or ends the server if the fault is the server's own. */
  public static Reply reply(Throwable failure) {
    Throwable cause = failure;
    while (cause instanceof CompletionException && cause.getCause() != null) {
      cause = cause.getCause();
    }
    if (cause instanceof StepFailure step) {
      return new Reply(step.status, String.valueOf(cause.getMessage()));
    }
    if (!(cause instanceof IOException)) {
      Lifetime.fail(cause);
    }
    Lifetime.failOnLimit(cause);
    return Reply.badGateway("the backend failed: " + cause.getMessage());
  }

  @Override
  public synchronized Throwable fillInStackTrace() {
    return this;
  }
}
