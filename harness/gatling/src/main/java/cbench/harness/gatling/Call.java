package cbench.harness.gatling;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import cbench.harness.dynamic.BodySearch;
import cbench.harness.dynamic.RequestState;
import cbench.harness.load.Exchange;
import io.gatling.core.session.Session;
import io.gatling.http.response.Response;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One request that has been handed to Gatling. */
final class Call {
  /** The kind of a request that only opens a connection. */
  static final int OPENING = -1;

  private final int kind;
  private final Exchange exchange;
  private final Consumer<Call> onEnd;
  private @Nullable Response response;
  private int sends;
  private boolean idempotent;
  private boolean claimed;
  private @Nullable Session session;

  Call(int kind, Exchange exchange, Consumer<Call> onEnd) {
    this.kind = kind;
    this.exchange = exchange;
    this.onEnd = onEnd;
  }

  /** Returns the index of its kind in the mix, or {@link #OPENING}. */
  int kind() {
    return kind;
  }

  /** Returns what follows the path in a step request's template. */
  String seedAndSteps() {
    return Integer.toUnsignedString(exchange.seed())
        + "&steps="
        + new String(exchange.request().encoded(), US_ASCII);
  }

  /**
   * Gatling calls this before it writes the request. It repeats a request of any method if a pooled
   * connection closes, and only an exception stops that.
   */
  void sending(boolean idempotent) {
    this.idempotent = idempotent;
    if (sends > 0 && !resendable()) {
      throw new IllegalStateException("the request must not be sent again");
    }
    sends++;
  }

  /** Whether it may be handed to Gatling again. Only the first call can return true. */
  boolean claimResend() {
    boolean first = resendable() && !claimed;
    claimed = true;
    return first;
  }

  private boolean resendable() {
    return idempotent && sends == 1;
  }

  boolean resent() {
    return sends > 1;
  }

  /** Returns null unless a whole response came. */
  @Nullable Response response() {
    return response;
  }

  void responded(Response response) {
    this.response = response;
  }

  @Nullable RequestState state() {
    return exchange.state();
  }

  /** Returns what Gatling's checks found in the response. Call it once the request has ended. */
  BodySearch findings() {
    return new GatlingChecks(requireNonNull(session));
  }

  void ended(Session last) {
    session = last;
    onEnd.accept(this);
  }
}
