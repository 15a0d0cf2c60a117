package cbench.contract;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.api.Request;
import cbench.api.Resource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks that each model schedules as it claims. Calls are held and counted, never timed. */
@Tag("process")
final class SchedulingTest {
  /** This is minutes of work, so the test ends long before the step does. */
  private static final String LONG_CPU = "c1000000000000";

  /** Checks the limits that the harness derives from each model's resources. */
  @ParameterizedTest
  @CsvSource({
    "thread-pool threads=2, wHELD",
    "reactor loops=2, bHELD",
    "reactor loops=2 io=blocking, wHELD",
    "reactor offload=2, bHELD",
    "reactor offload=2, u1",
    "reactor offload=2 io=blocking, wHELD",
    "fork-pool workers=2, wHELD",
    "parallel-runtime runtimes=2, wHELD",
    "fork-join parallelism=2, bHELD",
    "queue-workers workers=2, wHELD",
    "tomcat threads=2, wHELD",
    "netty loops=2, bHELD"
  })
  void runsAsManyAtOnceAsItsResourceCounts(String text, String step) throws Exception {
    ModelConfig config = ModelConfig.of(text);
    assertThat(holders(config, step)).singleElement().extracting(Resource::count).isEqualTo(2);
    try (var server = new Server(config, CallContract.ENVIRONMENT)) {
      List<Client> clients = List.of(server.connect(), server.connect(), server.connect());
      clients.get(0).send(Oracle.request(1, step));
      CountDownLatch first = server.backend.nextHeld();
      clients.get(1).send(Oracle.request(1, step));
      CountDownLatch second = server.backend.nextHeld();
      clients.get(2).send(Oracle.request(1, step));
      assertThat(server.backend.getsNoHeldCall()).isTrue();
      first.countDown();
      second.countDown();
      server.backend.nextHeld();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "reactor, wHELD",
    "virtual-threads, wHELD",
    "virtual-threads, bHELD",
    "thread-per-connection, bHELD",
    "fork-join, wHELD",
    "tomcat threads=virtual, bHELD",
    "netty, wHELD"
  })
  void waitsWithoutBoundWhereNoResourceIsHeld(String text, String step) throws Exception {
    ModelConfig config = ModelConfig.of(text);
    assertThat(holders(config, step)).isEmpty();
    try (var server = new Server(config, Map.of())) {
      for (int i = 0; i < 300; i++) {
        server.send(Oracle.request(1, step));
        server.backend.nextHeld();
      }
    }
  }

  private static List<Resource> holders(ModelConfig config, String step) {
    return config.holding(Oracle.request(1, step).steps().getFirst().kind());
  }

  @ParameterizedTest
  @CsvSource({
    "reactor, " + LONG_CPU + ", false",
    "reactor slice=1ms, " + LONG_CPU + ", true",
    "virtual-threads, " + LONG_CPU + ", false",
    "virtual-threads slice=1ms, " + LONG_CPU + ", true",
    "thread-pool, " + LONG_CPU + ", true",
    "virtual-threads, p60000000, false",
    "virtual-threads, L(w60000000), true",
    "reactor, p60000000, false",
    "reactor offload=1, p60000000, true"
  })
  void servesAnotherRequestDuringALongStepOrNot(String config, String step, boolean serves)
      throws Exception {
    try (var server = new Server(config)) {
      server.send(Oracle.request(1, "wHELD," + step));
      server.backend.nextHeld().countDown();
      Thread.sleep(100);
      server.send(Oracle.request(1, step));
      Thread.sleep(200);
      server.send(Oracle.request(1, "wHELD"));
      if (serves) {
        server.backend.nextHeld();
      } else {
        assertThat(server.backend.getsNoHeldCall()).isTrue();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"thread-pool", "reactor loops=2", "virtual-threads", "fork-join", "netty loops=2"})
  void admitsOneRequestToTheLock(String config) throws Exception {
    try (var server = new Server(config)) {
      Request request = Oracle.request(1, "L(wHELD)");
      List<Client> clients = List.of(server.send(request), server.send(request));
      CountDownLatch first = server.backend.nextHeld();
      assertThat(server.backend.getsNoHeldCall()).isTrue();
      first.countDown();
      server.backend.nextHeld().countDown();
      for (Client client : clients) {
        assertThat(client.read()).isEqualTo(Oracle.answer(request));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"epoll, EPollSelectorImpl", "poll, PollSelectorImpl"})
  @EnabledOnOs(OS.LINUX)
  void pollsWithTheSelectorAskedFor(String poll, String selector) throws Exception {
    try (var server =
        new Server(ModelConfig.of("reactor poll=" + poll), List.of(), List.of("-verbose:class"))) {
      assertThat(server.log()).contains("sun.nio.ch." + selector);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "thread-pool threads=1",
        "fork-pool workers=1",
        "parallel-runtime runtimes=1",
        "queue-workers workers=1"
      })
  void servesTheNewestFirstAndDropsWhatHasWaitedTooLong(String config) throws Exception {
    try (var server = new Server(config + " order=lifo max-wait=1s")) {
      server.send(Oracle.request(1, "wHELD"));
      CountDownLatch first = server.backend.nextHeld();
      Client older = server.send(Oracle.request(2, "w0"));
      Thread.sleep(1_100);
      Client newer = server.send(Oracle.request(3, "wHELD"));
      Thread.sleep(100);
      first.countDown();
      CountDownLatch second = server.backend.nextHeld();
      assertThat(older.hasReply()).isFalse();
      second.countDown();
      assertThat(newer.read().status()).isEqualTo(200);
      assertThat(older.read().status()).isEqualTo(503);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"thread-pool threads=1 queue=0", "reactor limit=1", "virtual-threads limit=1"})
  void aFullServerAnswers503(String config) throws Exception {
    try (var server = new Server(config)) {
      Client holder = server.send(Oracle.request(1, "wHELD"));
      CountDownLatch call = server.backend.nextHeld();
      assertThat(server.get("/work?seed=1").status()).isEqualTo(503);
      call.countDown();
      assertThat(holder.read().status()).isEqualTo(200);
      assertThat(server.get("/work?seed=1").status()).isEqualTo(200);
    }
  }

  /**
   * The second of two workers finishes. Checks whether it gets more work while the first is busy.
   */
  @ParameterizedTest
  @CsvSource({
    "fork-pool workers=2 refill=sliding, true", "fork-pool workers=2 refill=batch, false",
    "parallel-runtime runtimes=2 dispatch=least-busy, true",
        "parallel-runtime runtimes=2 dispatch=round-robin, false"
  })
  void usesAnIdleWorkerOrNot(String config, boolean uses) throws Exception {
    try (var server = new Server(config)) {
      server.send(Oracle.request(1, "wHELD"));
      CountDownLatch slow = server.backend.nextHeld();
      assertThat(server.get("/work?seed=1").status()).isEqualTo(200);
      server.send(Oracle.request(1, "wHELD"));
      if (!uses) {
        assertThat(server.backend.getsNoHeldCall()).isTrue();
        slow.countDown();
      }
      server.backend.nextHeld();
    }
  }
}
