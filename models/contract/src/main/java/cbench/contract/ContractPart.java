package cbench.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cbench.api.Request;
import java.io.IOException;

/** A part of the {@link Contract}. All parts share one server for each configuration. */
interface ContractPart {
  /** How often a test repeats a failure, to tell logging it once from logging it every time. */
  int FAILURES = 20;

  Server server();

  /** Returns the request, or skips the test if the model cannot run it. */
  default Request supported(int seed, String steps) {
    Request request = Oracle.request(seed, steps);
    assumeTrue(server().config.supports(request.steps()), "the model cannot run " + steps);
    return request;
  }

  default void assertAnswers(Request request) throws IOException {
    assertThat(server().get(request.target())).isEqualTo(Oracle.answer(request));
  }

  /** Alternates the two on one connection, and asserts that only the first fails. */
  default void assertFailsAlone(Request failing, Request next) throws IOException {
    try (Client client = server().connect()) {
      for (int i = 0; i < FAILURES; i++) {
        assertThat(client.send(failing).read().status()).isEqualTo(502);
        assertThat(client.send(next).read()).isEqualTo(Oracle.answer(next));
      }
    }
  }

  /** Asserts that the cause is not logged every time. Each worker process may log it once. */
  default void assertLoggedOnce(String cause) throws IOException {
    assertThat(server().logged(cause)).as(server().log()).isBetween(1L, FAILURES - 1L);
  }
}
