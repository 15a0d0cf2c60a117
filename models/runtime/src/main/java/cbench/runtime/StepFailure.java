package cbench.runtime;

import cbench.api.Reply;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;

/** Ends one request with 502. It has no stack trace, since a sick backend causes thousands. */
public final class StepFailure extends IOException {
  private static final Set<String> LOGGED = ConcurrentHashMap.newKeySet();

  /**
   * A failure that is expected, and not logged.
   *
   * @param body of the reply: one line of ASCII
   */
  public StepFailure(String body) {
    super(body);
  }

  /**
   * The failure of {@code step}, whose cause goes to the log the first time. A cause that is one of
   * the machine's limits ends the server.
   */
  public static StepFailure logged(String step, Throwable cause) {
    Lifetime.failOnLimit(cause);
    if (LOGGED.add(step)) {
      System.err.println(
          step + " failed (logged only once): " + cause.toString().replace('\n', ' '));
    }
    return new StepFailure(step + " failed; the server's log has the cause");
  }

  /** The reply to a request that {@code failure} ended. A fault of the server's own ends it. */
  public static Reply reply(Throwable failure) {
    Throwable cause = failure;
    while (cause instanceof CompletionException && cause.getCause() != null) {
      cause = cause.getCause();
    }
    if (cause instanceof StepFailure) {
      return Reply.badGateway(String.valueOf(cause.getMessage()));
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
