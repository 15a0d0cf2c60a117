package cbench.contract;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.api.Reply;
import cbench.api.Request;
import cbench.api.Step;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks that every step runs once, and changes the state as the protocol says. */
interface StepContract extends ContractPart {

  @Test
  default void givesTheProtocolsKnownAnswers() throws IOException {
    assertThat(server().get("/work?seed=1&steps=c1")).isEqualTo(new Reply(200, "270369"));
    assertThat(server().get("/work?seed=12345&steps=c563000"))
        .isEqualTo(new Reply(200, "2898168911"));
    assertThat(server().get("/work?seed=4294967295&steps="))
        .isEqualTo(new Reply(200, "4294967295"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "w100",
        "b100",
        "p100",
        "a70000",
        "k100",
        "f70000",
        "u0",
        "r3",
        "r70000,r200000",
        "H(c5,H@2(w1@2))",
        "P(c9,S(w1,c5),b1)",
        "L(w1,P(L(c1),L(w1)))"
      })
  default void runsEachStepOrSaysThatItCannot(String steps) throws IOException {
    Request request = Oracle.request(7, steps);
    ModelConfig config = server().config;
    if (config.supports(request.steps())) {
      assertAnswers(request);
    } else {
      assertThat(server().get(request.target()).status())
          .isIn(config.isScript() ? List.of(400, 501) : List.of(501));
    }
  }

  @Test
  default void answersConcurrentClientsAndCallsTheBackendOnceForEachWait() throws Exception {
    List<Step.Kind> kinds =
        Stream.of(Step.Kind.values())
            .filter(server().config::supports)
            .filter(kind -> kind != Step.Kind.SQL || Database.isInstalled())
            // Transactions inside each other would deadlock the small pool.
            .filter(kind -> kind != Step.Kind.TRANSACTION)
            .toList();
    int before = server().backend.calls.get();
    var users = new ArrayList<Future<Integer>>();
    try (var executor = Executors.newVirtualThreadPerTaskExecutor()) {
      for (int user = 0; user < 8; user++) {
        var random = new Random(user);
        users.add(executor.submit(() -> sendRandomRequests(random, kinds)));
      }
    }
    int expected = 0;
    for (Future<Integer> user : users) {
      expected += user.get();
    }
    assertThat(server().backend.calls.get() - before).isEqualTo(expected);
  }

  /** Mixes in requests that the backend fails, and returns how many backend calls are expected. */
  private int sendRandomRequests(Random random, List<Step.Kind> kinds) throws IOException {
    int calls = 0;
    try (Client client = server().connect()) {
      for (int i = 0; i < 15; i++) {
        Request request = Oracle.randomRequest(random, kinds);
        assertThat(client.get(request.target()))
            .as(request.target())
            .isEqualTo(Oracle.answer(request));
        calls += Oracle.backendCalls(request.steps());
        if (i % 5 == 0 && kinds.contains(Step.Kind.WAIT)) {
          assertThat(client.send(Oracle.request(1, "wERR")).read().status()).isEqualTo(502);
          calls++;
        }
      }
    }
    return calls;
  }

  @Test
  default void overlapsParallelWaits() throws Exception {
    // Branches that each hold an event loop, as with a blocking driver, cannot overlap.
    boolean serial =
        server().config.holding(Step.Kind.WAIT).stream()
            .anyMatch(resource -> !resource.heldDuring().contains(Step.Kind.PARALLEL));
    Request request = supported(3, serial ? "P(w1,w1,wHELD)" : "P(wHELD,wHELD,wHELD)");
    Client client = server().send(request);
    var calls = new ArrayList<CountDownLatch>();
    while (calls.size() < (serial ? 1 : 3)) {
      calls.add(server().backend.nextHeld());
    }
    calls.forEach(CountDownLatch::countDown);
    assertThat(client.read()).isEqualTo(Oracle.answer(request));
  }
}
