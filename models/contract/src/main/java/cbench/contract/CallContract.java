package cbench.contract;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.api.Call;
import cbench.api.Request;
import cbench.runtime.LineSocket;
import cbench.runtime.Startup;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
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

  /** Throws for certain seeds, which shows both that it ran and what it was given. */
  final class ThrowingCall implements Call {
    static final int FAILING_SEED = 13;
    static final int OUT_OF_DESCRIPTORS_SEED = 14;
    static final String CAUSE = "an unlucky seed";

    @Override
    public @Nullable Object run(int seed) throws IOException {
      return switch (seed) {
        case FAILING_SEED -> throw new IOException(CAUSE + ",\non two lines");
        case OUT_OF_DESCRIPTORS_SEED ->
            throw new IOException("no template", new IOException("Too many open files"));
        default -> null;
      };
    }
  }

  /** Blocks until the test's backend releases it. */
  final class BlockingCall implements Call {
    @Override
    public Object run(int seed) throws IOException {
      try (LineSocket backend = LineSocket.connect(Startup.backend())) {
        backend.write("1 " + StubBackend.HELD);
        return backend.read();
      }
    }
  }
}
