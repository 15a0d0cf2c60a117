package cbench.contract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import cbench.api.Reply;
import cbench.api.Request;
import cbench.api.Step;
import cbench.api.Xorshift;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What every model does, whatever its options, seen only through its socket. */
@ParameterizedClass(name = "{0}")
@MethodSource("answeringWhenDone")
final class ContractTest {
  private static Server server;

  private final Setup setup;

  ContractTest(Setup setup) {
    this.setup = setup;
  }

  static Stream<Setup> answeringWhenDone() {
    return Setup.everyOptionValue().filter(setup -> !setup.launch().deferred());
  }

  @BeforeParameterizedClassInvocation
  static void start(Setup setup) throws Exception {
    server = null;
    server = new Server(setup);
  }

  @AfterParameterizedClassInvocation
  static void exitsWithItsWorkersWhenStdinEnds() throws Exception {
    if (server == null) {
      return;
    }
    try (Server ending = server) {
      List<ProcessHandle> workers = ending.process.descendants().toList();
      ending.process.getOutputStream().close();
      assertThat(ending.awaitExit()).as(ending.log()).isZero();
      assertThat(workers).noneMatch(ProcessHandle::isAlive);
      assertThat(ending.folder).isDirectoryNotContaining("glob:**/scratch-*");
      assertThat(ending.log()).doesNotContain("fatal");
    }
  }

  @Test
  void givesTheProtocolsKnownAnswers() throws IOException {
    assertThat(server.get("/work?seed=1&steps=c1")).isEqualTo(new Reply(200, "270369"));
    assertThat(server.get("/work?seed=12345&steps=c563000"))
        .isEqualTo(new Reply(200, "2898168911"));
    assertThat(server.get("/work?seed=4294967295&steps=")).isEqualTo(new Reply(200, "4294967295"));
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
        "P(c9,S(w1,c5),b1)",
        "L(w1,P(L(c1),L(w1)))"
      })
  void runsEachStepOrSaysThatItCannot(String steps) throws IOException {
    Request request = Requests.of(7, steps);
    Reply reply = server.get(request.target());
    if (setup.supports(request.steps().getFirst().kind())) {
      assertThat(reply).isEqualTo(Requests.answer(request));
    } else {
      assertThat(reply.status()).isEqualTo(501);
    }
  }

  @Test
  void crossesNoRepliesAndCallsTheBackendOnceForEachWait() throws Exception {
    List<Step.Kind> kinds = Stream.of(Step.Kind.values()).filter(setup::supports).toList();
    int before = server.backend.calls.get();
    var users = new ArrayList<Future<Integer>>();
    try (var executor = Executors.newVirtualThreadPerTaskExecutor()) {
      for (int user = 0; user < 8; user++) {
        var random = new Random(user);
        users.add(executor.submit(() -> askAtRandom(random, kinds)));
      }
    }
    int expected = 0;
    for (Future<Integer> user : users) {
      expected += user.get();
    }
    assertThat(server.backend.calls.get() - before).isPositive().isEqualTo(expected);
  }

  private static int askAtRandom(Random random, List<Step.Kind> kinds) throws IOException {
    int calls = 0;
    try (Client client = server.connect()) {
      for (int i = 0; i < 15; i++) {
        Request request = Requests.random(random, kinds);
        assertThat(client.get(request.target()))
            .as(request.target())
            .isEqualTo(Requests.answer(request));
        calls += Requests.backendCalls(request.steps());
      }
    }
    return calls;
  }

  @Test
  void overlapsParallelWaits() throws Exception {
    // A blocking driver on a lone loop cannot overlap, which is what that option shows.
    boolean serial = "blocking".equals(setup.given().get("io"));
    Request request = Requests.of(3, serial ? "P(w1,w1,wHELD)" : "P(wHELD,wHELD,wHELD)");
    Client client = server.send(request);
    var calls = new ArrayList<CountDownLatch>();
    while (calls.size() < (serial ? 1 : 3)) {
      calls.add(server.backend.nextHeld());
    }
    calls.forEach(CountDownLatch::countDown);
    assertThat(client.read()).isEqualTo(Requests.answer(request));
  }

  @Test
  void keepsItsConnectionsToClientAndBackend() throws IOException {
    int before = server.backend.connections.get();
    Client client = server.connect();
    for (int seed = 1; seed <= 120; seed++) {
      assertThat(client.send(Requests.of(seed, "w0")).read())
          .isEqualTo(Reply.ok(Xorshift.next(seed)));
    }
    assertThat(server.backend.connections.get() - before).isLessThan(12);
  }

  @Test
  void answersPipelinedRequestsInOrder() throws IOException {
    List<Request> requests =
        List.of(Requests.of(1, "w20000"), Requests.of(2, ""), Requests.of(3, "w1"));
    Client client = server.connect();
    client.write(
        requests.stream().map(request -> Client.head(request.target())).collect(joining()));
    client.write(Client.head("/nowhere"));
    for (Request request : requests) {
      assertThat(client.read()).isEqualTo(Requests.answer(request));
    }
    assertThat(client.read().status()).isEqualTo(404);
  }

  @Test
  void readsARequestThatComesInPiecesAndClosesWhenAsked() throws Exception {
    Client client = server.connect();
    for (String piece :
        List.of(
            "GE",
            "T /work?seed=1&st",
            "eps=c1 HTTP/1.1\r",
            "\nHost: a\r\nConnection: close\r\n\r",
            "\n")) {
      client.write(piece);
      Thread.sleep(5);
    }
    assertThat(client.read()).isEqualTo(new Reply(200, "270369"));
    assertThat(client.isAtEnd()).isTrue();
  }

  @Test
  void takesTheLongestRequest() throws IOException {
    Request request = Requests.of(1, "c1,".repeat(5454) + "c10");
    assertThat(request.target()).hasSize(Request.MAX_TARGET);
    assertThat(server.get(request.target())).isEqualTo(Requests.answer(request));
  }

  @Test
  void refusesBadRequests() throws IOException {
    for (String query :
        List.of(
            "seed=0",
            "seed=1&steps=z1",
            "seed=1&steps=a99999999999",
            "seed=1&steps=" + "c1,".repeat(6000) + "c1")) {
      assertThat(server.get("/work?" + query).status()).as(query).isEqualTo(400);
    }
    assertThat(server.connect().write("not http at all\r\n\r\n").read().status()).isEqualTo(400);
    String post = "POST /work?seed=1 HTTP/1.1\r\nHost: a\r\nContent-Length: 2\r\n\r\nhi";
    assertThat(server.connect().write(post).read().status()).isEqualTo(405);
  }

  @ParameterizedTest
  @ValueSource(strings = {"wDROPPED", "bDROPPED", "P(wDROPPED,w1)", "L(wDROPPED)"})
  void answers502WhenTheBackendDropsACallAndCarriesOn(String steps) throws IOException {
    Request failing = Requests.of(1, steps);
    Request next = Requests.of(1, steps.replace("DROPPED", "1"));
    if (setup.supports(failing.steps().getFirst().kind())) {
      Client client = server.connect();
      assertThat(client.send(failing).read().status()).isEqualTo(502);
      assertThat(client.send(next).read()).isEqualTo(Requests.answer(next));
    }
  }

  @Test
  void outlivesAClientThatLeavesMidRequest() throws Exception {
    Client leaving = server.send(Requests.of(1, "wHELD"));
    CountDownLatch call = server.backend.nextHeld();
    leaving.abort();
    call.countDown();
    server.connect().write("GET /work?se").close();
    Request request = Requests.of(5, "w1000");
    assertThat(server.get(request.target())).isEqualTo(Requests.answer(request));
  }
}
