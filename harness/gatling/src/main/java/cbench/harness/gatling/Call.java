package cbench.harness.gatling;

import static java.nio.charset.StandardCharsets.US_ASCII;

import cbench.harness.load.Exchange;
import io.gatling.http.response.Response;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One request in Gatling's hands. */
final class Call {
  /** The kind of a request that only opens a connection. */
  static final int GREETING = -1;

  private final int kind;
  private final Exchange exchange;
  private final Consumer<Call> onEnd;
  private @Nullable Response response;
  private int sends;
  private boolean idempotent;
  private boolean claimed;

  Call(int kind, Exchange exchange, Consumer<Call> onEnd) {
    this.kind = kind;
    this.exchange = exchange;
    this.onEnd = onEnd;
  }

  /** Which of the simulation's messages it is. */
  int kind() {
    return kind;
  }

  /** What follows the path of a step request's message. */
  String seedAndSteps() {
    return Integer.toUnsignedString(exchange.seed())
        + "&steps="
        + new String(exchange.job().encoded(), US_ASCII);
  }

  /**
   * Gatling is about to write the request. It repeats one of any method by itself if a pooled
   * connection closes, and only an exception stops that.
   */
  void sending(boolean idempotent) {
    this.idempotent = idempotent;
    if (sends > 0 && !resendable()) {
      throw new IllegalStateException("the request must not be sent again");
    }
    sends++;
  }

  /** Whether it may be handed to Gatling again. That is so only once, even if it cannot connect. */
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

  /** Null unless a whole response came. */
  @Nullable Response response() {
    return response;
  }

  void responded(Response response) {
    this.response = response;
  }

  void ended() {
    onEnd.accept(this);
  }
}
