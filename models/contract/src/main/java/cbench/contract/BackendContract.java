package cbench.contract;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.api.Reply;
import cbench.api.Request;
import cbench.api.Xorshift;
import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks that a server reuses backend connections, and that a failed call fails one request. */
interface BackendContract extends ContractPart {

  @Test
  default void keepsItsConnectionsToClientAndBackend() throws IOException {
    int before = server().backend.connections.get();
    Client client = server().connect();
    for (int seed = 1; seed <= 120; seed++) {
      assertThat(client.send(supported(seed, "w0@" + seed % 20)).read())
          .isEqualTo(Reply.ok(Xorshift.next(seed)));
    }
    assertThat(server().backend.connections.get() - before).isLessThan(12);
  }

  @ParameterizedTest
  @CsvSource({"w5, 7 5", "w5@2, 7 5 2", "b5@11, 7 5 11"})
  default void namesAnyBackendButTheDefault(String step, String line) throws IOException {
    assertAnswers(supported(7, step));
    assertThat(server().backend.lines.getLast()).isEqualTo(line);
  }

  /** The calls are given without their states. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    H(w5,w6@1),w7      | 200 | 0 0 2; 5 0 1; 6 1; 0 0 3; 7
    H@1(H@1(w5@1),w6)  | 200 | 0 1 2; 0 1 2; 5 1 1; 0 1 3; 6; 0 1 3
    H(wERR,w5),w6      | 502 | 0 0 2; 999999999 0 1; 0 0 3
    H@1(wBUSY)         | 503 | 0 1 2; 999999998; 0 1 3
    wLATE,w5           | 504 | 999999997
    """)
  default void aHoldTakesAConnectionAndAlwaysGivesItBack(String steps, int status, String calls)
      throws IOException {
    Request request = supported(7, steps);
    server().backend.lines.clear();
    assertThat(server().get(request.target()).status()).isEqualTo(status);
    assertThat(server().backend.lines)
        .extracting(line -> line.split(" ", 2)[1])
        .containsExactly(calls.split("; ", 0));
  }

  @ParameterizedTest
  @ValueSource(strings = {"wDROPPED", "bDROPPED", "P(wDROPPED,w1)", "L(wDROPPED)"})
  default void answers502WhenTheBackendDropsACallAndCarriesOn(String steps) throws IOException {
    Request next = supported(1, steps.replace("DROPPED", "1"));
    Client client = server().connect();
    assertThat(client.send(Oracle.request(1, steps)).read().status()).isEqualTo(502);
    assertThat(client.send(next).read()).isEqualTo(Oracle.answer(next));
  }

  @ParameterizedTest
  @ValueSource(strings = {"wERR@1,w0", "bERR,w0", "L(wERR,w0)"})
  default void stopsAtAnErrorAndKeepsTheConnection(String steps) throws IOException {
    Request next = supported(1, steps.replace("ERR", "0"));
    StubBackend backend = server().backend;
    int calls = backend.calls.get();
    int connections = backend.connections.get();
    long lines = server().logged("");
    assertFailsAlone(Oracle.request(1, steps), next);
    assertThat(backend.calls.get() - calls).isEqualTo(FAILURES * 3);
    assertThat(backend.connections.get() - connections).isLessThan(FAILURES);
    assertThat(server().logged("") - lines).as(server().log()).isLessThan(FAILURES);
  }

  @Test
  default void awaitsTheSiblingsOfABranchThatFails() throws Exception {
    Client client = server().send(supported(1, "P(wERR,wHELD)"));
    CountDownLatch sibling = server().backend.nextHeld();
    Thread.sleep(50);
    boolean early = client.hasReply();
    sibling.countDown();
    assertThat(early).as("it answered while a branch was running").isFalse();
    assertThat(client.read().status()).isEqualTo(502);
  }
}
