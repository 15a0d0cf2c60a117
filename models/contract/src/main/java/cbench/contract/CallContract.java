package cbench.contract;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.api.Request;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Checks that a user's code runs, may block, and fails only its own request. */
interface CallContract extends ContractPart {
  Map<String, String> ENVIRONMENT =
      Map.of(
          "CBENCH_CALL_0",
          ThrowingCall.class.getName(),
          "CBENCH_CALL_1",
          BlockingCall.class.getName());

  @Test
  default void aCallThatThrowsFailsItsRequest() throws IOException {
    assertFailsAlone(supported(ThrowingCall.FAILING_SEED, "u0"), supported(1, "u0"));
    assertLoggedOnce(ThrowingCall.CAUSE);
  }

  @Test
  default void aCallMayBlock() throws Exception {
    Request request = supported(1, "u1,c5");
    Client client = server().send(request);
    server().backend.nextHeld().countDown();
    assertThat(client.read()).isEqualTo(Oracle.answer(request));
  }
}
