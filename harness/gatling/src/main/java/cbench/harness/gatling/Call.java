package cbench.harness.gatling;

import cbench.api.Request;
import cbench.harness.load.Exchange;
import io.gatling.http.response.Response;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One request in Gatling's hands. */
final class Call {
  private final Exchange exchange;
  private final Consumer<@Nullable Response> onEnd;
  private @Nullable Response response;

  /** {@code onEnd} is given null if no whole response came. */
  Call(Exchange exchange, Consumer<@Nullable Response> onEnd) {
    this.exchange = exchange;
    this.onEnd = onEnd;
  }

  String target() {
    return new Request(exchange.seed(), exchange.job().steps()).target();
  }

  void responded(Response response) {
    this.response = response;
  }

  void ended() {
    onEnd.accept(response);
  }
}
