package cbench.harness.generator;

import static cbench.harness.generator.ScriptedServer.OK;
import static cbench.harness.load.LoadSpecs.counts;
import static cbench.harness.load.LoadSpecs.latencyMs;
import static cbench.harness.load.LoadSpecs.open;
import static cbench.harness.load.LoadSpecs.over;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cbench.harness.CannotMeasure;
import cbench.harness.dynamic.Values;
import cbench.harness.io.Transport;
import cbench.harness.load.FailureCause;
import cbench.harness.load.Generator;
import cbench.harness.load.LoadSpec;
import cbench.harness.load.LoadSpecs;
import cbench.harness.load.Tally;
import cbench.harness.load.Tls;
import cbench.harness.rig.Rig;
import cbench.results.Load;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.platform.commons.support.ReflectionSupport;

/** What the generator makes of servers that are slow, broken or unusual. */
@ExtendWith(NettyGeneratorTest.OnEveryRig.class)
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("sockets")
class NettyGeneratorTest {
  private Transport transport = Transport.best();
  private int loops = 3;

  /**
   * Runs each test with three loops, and with one loop on each transport. The tests mostly wait, so
   * these runs go at the same time, each on an instance of its own.
   */
  static final class OnEveryRig implements InvocationInterceptor {
    @Override
    public void interceptTestMethod(
        Invocation<Void> withThreeLoops,
        ReflectiveInvocationContext<Method> test,
        ExtensionContext context)
        throws Throwable {
      try (var threads = Executors.newCachedThreadPool()) {
        List<Future<?>> runs =
            LoadSpecs.transports()
                .<Future<?>>map(
                    each -> threads.submit(() -> withOneLoop(test.getExecutable(), each)))
                .toList();
        withThreeLoops.proceed();
        for (Future<?> run : runs) {
          run.get();
        }
      }
    }

    private static void withOneLoop(Method test, Transport transport) {
      var instance = new NettyGeneratorTest();
      instance.transport = transport;
      instance.loops = 1;
      assertThatCode(() -> ReflectionSupport.invokeMethod(test, instance))
          .as("one loop on %s", transport)
          .doesNotThrowAnyException();
    }
  }

  @Test
  void aFrozenServerDelaysTheRequestsThatFoundNoConnection() throws IOException {
    var thawed = new CompletableFuture<Boolean>();
    ScriptedServer.Script script =
        call -> {
          if (call.index() >= 20) {
            thawed.completeOnTimeout(true, 400, TimeUnit.MILLISECONDS).join();
          }
          call.send(OK);
        };
    try (var server = new ScriptedServer(script)) {
      Tally tally = run(open(server.target(), 200, 500, 20_000), 3);
      assertThat(counts(tally)).containsExactly(100, 0, 0, 0);
      // Timed from their sending, all but three would look instant.
      assertThat(latencyMs(tally, 80)).isGreaterThan(250);
    }
  }

  @Test
  void latencyRunsToTheLastByteAndInstantErrorsDoNotImproveIt() throws IOException {
    ScriptedServer.Script script =
        call -> {
          if (call.index() % 2 == 0) {
            call.send("HTTP/1.1 503 Busy\r\nContent-Length: 0\r\n\r\n");
          } else {
            call.send(OK.substring(0, OK.length() - 2));
            Thread.sleep(200);
            call.send("ok");
          }
        };
    try (var server = new ScriptedServer(script)) {
      Tally tally = run(open(server.target(), 200, 100, 20_000), 100);
      assertThat(counts(tally)).containsExactly(10, 10, 0, 0);
      assertThat(latencyMs(tally, 0)).isGreaterThan(199);
      assertThat(tally.completions()).isZero();
      assertThat(tally.errors()).isEqualTo(Map.of("status 503", 10L));
    }
  }

  @Test
  void phasesAreCountedApart() throws IOException {
    var phases =
        List.of(new Load.Phase(100, 0.1), new Load.Phase(0, 0.1), new Load.Phase(500, 0.1));
    try (var server = new ScriptedServer(call -> call.send(OK))) {
      Tally tally =
          run(
              LoadSpecs.of(
                  server.target(),
                  LoadSpec.Pace.open(new Load.Phases(phases), true),
                  50,
                  300,
                  20_000),
              9);
      assertThat(tally.phases())
          .extracting(phase -> phase.requests().ok())
          .containsExactly(10L, 0L, 50L);
      assertThat(tally.phases().stream().mapToLong(Tally.PhaseTally::completions).sum())
          .isEqualTo(tally.completions());
    }
  }

  @Test
  void requestsThatTimeOutStayInTheLatency() throws IOException {
    ScriptedServer.Script script = call -> call.send(call.index() % 10 == 0 ? "" : OK);
    try (var server = new ScriptedServer(script)) {
      Tally tally = run(open(server.target(), 500, 100, 1000), 100);
      assertThat(counts(tally)).containsExactly(45, 0, 5, 0);
      assertThat(tally.span().lost()).isEqualTo(5);
      assertThat(latencyMs(tally, 95)).isGreaterThan(999);
    }
  }

  @Test
  void aSilentServerLeavesEveryRequestAccountedFor() throws IOException {
    try (var server = new ScriptedServer(_ -> {})) {
      Tally tally = run(open(server.target(), 1000, 100, 200), 3);
      assertThat(counts(tally).subList(0, 2)).containsExactly(0, 0);
      assertThat(tally.span().lost()).isEqualTo(100);
      assertThat(latencyMs(tally, 0)).isGreaterThan(199);
      Tally closed = run(LoadSpecs.of(server.target(), LoadSpec.Pace.ofUsers(3), 0, 100, 200), 3);
      assertThat(closed.span().lost()).isEqualTo(3);
    }
  }

  @Test
  void anOverloadedServerGetsNoCreditForWhatWasOffered() throws IOException {
    var worker = new Semaphore(1);
    ScriptedServer.Script script =
        call -> {
          worker.acquire();
          Thread.sleep(20);
          worker.release();
          call.send(OK);
        };
    try (var server = new ScriptedServer(script)) {
      Tally tally = run(open(server.target(), 500, 200, 200), 200);
      assertThat(counts(tally).stream().mapToInt(n -> n).sum()).isEqualTo(100);
      assertThat(tally.completions()).isLessThanOrEqualTo(10);
      assertThat(tally.span().lost()).isGreaterThan(70);
    }
  }

  @Test
  void manyConnectionsDoNotMakeArrivalsComeInBunches() throws IOException {
    var arrivals = new ConcurrentLinkedQueue<Long>();
    ScriptedServer.Script script =
        call -> {
          arrivals.add(System.nanoTime());
          call.send(OK);
        };
    try (var server = new ScriptedServer(script);
        var rig = new Rig(new Rig.Setup(List.of(0), false, false), transport)) {
      Generator generator = rig.generator(loops);
      generator.prepare(over(open(server.target(), 50, 300, 20_000), 500, 500, loops));
      long start = System.nanoTime();
      generator.go();
      assertThat(generator.collect().connections()).isEqualTo(500);
      List<Long> times = arrivals.stream().sorted().toList();
      assertThat(times).hasSize(15);
      for (int i = 0; i < times.size(); i++) {
        assertThat(times.get(i) - start).isGreaterThanOrEqualTo(i * 20L * LoadSpecs.MS);
      }
    }
  }

  @Test
  void reconnectsAfterEachWayOfClosing() throws IOException {
    List<String> responses =
        List.of(
            "HTTP/1.0 200 OK\r\n\r\n" + "x".repeat(300_000),
            "HTTP/1.0 200 OK\r\nContent-Length: 2\r\n\r\nok",
            "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: 2\r\n\r\nok");
    ScriptedServer.Script script =
        call -> {
          call.send(responses.get(call.index() % 3));
          call.socket().close();
        };
    try (var server = new ScriptedServer(script)) {
      assertThat(counts(run(open(server.target(), 300, 100, 20_000), 3)))
          .containsExactly(30, 0, 0, 0);
    }
  }

  @Test
  void aRequestThatAsksToCloseIsTheLastOnItsConnection() throws IOException {
    try (var server = new ScriptedServer(call -> call.send(OK))) {
      var target =
          new LoadSpec.Target(
              URI.create(server.url()),
              null,
              false,
              "GET",
              List.of("connection: Close"),
              null,
              Tls.DEFAULT,
              Values.NONE);
      assertThat(counts(run(open(target, 100, 100, 20_000), 3))).containsExactly(10, 0, 0, 0);
      assertThat(server.connections()).isGreaterThanOrEqualTo(10);
    }
  }

  @Test
  void anIdleConnectionThatIsClosedOrSpokenOnFailsNothing() throws IOException {
    ScriptedServer.Script script =
        call -> {
          call.send(OK);
          Thread.sleep(100);
          call.send(call.index() == 0 ? "HTTP/1.1 408 Request Timeout\r\nContent-Le" : "");
          if (call.index() > 0) {
            call.socket().close();
          }
        };
    try (var server = new ScriptedServer(script)) {
      assertThat(
              counts(
                  LoadSpecs.run(transport, over(open(server.target(), 2, 1001, 20_000), 1, 1, 1))))
          .containsExactly(3, 0, 0, 0);
    }
  }

  @Test
  void resetsGarbageAndTruncationEachFailOneRequest() throws IOException {
    ScriptedServer.Script script =
        call -> {
          switch (call.index() % 5) {
            case 0 -> {
              call.socket().setSoLinger(true, 0);
              call.socket().close();
            }
            case 1 -> call.send("\0\1\2 nonsense\r\n");
            case 2 -> {
              call.send("HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nok");
              call.socket().close();
            }
            case 3 -> call.send(OK + OK);
            default -> call.send(OK);
          }
        };
    try (var server = new ScriptedServer(script)) {
      Tally tally = run(open(server.target("POST"), 250, 100, 20_000), 3);
      assertThat(counts(tally)).containsExactly(5, 20, 0, 0);
      assertThat(tally.errors())
          .isEqualTo(
              Stream.of(
                      FailureCause.RESET,
                      FailureCause.NOT_HTTP,
                      FailureCause.CUT_SHORT,
                      FailureCause.UNASKED)
                  .collect(toMap(FailureCause::toString, _ -> 5L)));
    }
  }

  @Test
  void aQueueForConnectionsLeavesEachRequestItsWholeTimeout() throws IOException {
    ScriptedServer.Script script =
        call -> {
          Thread.sleep(20);
          call.send(OK);
        };
    for (LoadSpec.Pace pace :
        List.of(LoadSpec.Pace.ofRate(3000, false), LoadSpec.Pace.ofUsers(900))) {
      try (var server = new ScriptedServer(script)) {
        Tally tally = run(LoadSpecs.of(server.target(), pace, 0, 200, 500), 3);
        Tally.Part part = tally.kinds().getFirst();
        assertThat(part.failed() + part.timedOut()).isZero();
        assertThat(part.unsent()).isPositive();
        assertThat(tally.connectionsOpened()).isEqualTo(3).isEqualTo(server.connections());
      }
    }
  }

  @Test
  void onlyAnIdempotentRequestIsResentAndOnlyOnce() throws IOException {
    for (String method : List.of("GET", "PUT", "DELETE", "POST", "PATCH")) {
      try (var server = new ScriptedServer(call -> call.socket().close())) {
        Tally tally = run(open(server.target(method), 300, 20, 20_000), 3);
        int resent = Set.of("POST", "PATCH").contains(method) ? 0 : 6;
        assertThat(counts(tally)).containsExactly(0, 6, 0, 0);
        assertThat(tally.span().resent()).isEqualTo(resent);
        assertThat(server.requests()).hasSize(6 + resent);
      }
    }
  }

  @Test
  void aServerThatClosesWithoutSayingSoFailsNoGet() throws IOException {
    ScriptedServer.Script script =
        call -> {
          call.send(OK);
          Thread.sleep(call.index() % 2);
          call.socket().close();
        };
    try (var server = new ScriptedServer(script)) {
      Tally tally = run(LoadSpecs.of(server.target(), LoadSpec.Pace.ofUsers(3), 0, 100, 20_000), 3);
      assertThat(tally.errors()).isEmpty();
      assertThat(tally.span().ok()).isEqualTo(server.requests().size());
      assertThat(tally.span().resent()).isPositive();
      assertThat(tally.connections()).isEqualTo(3);
      assertThat(tally.connectionsOpened()).isGreaterThanOrEqualTo(tally.span().ok());
    }
  }

  @Test
  void countsTheStatusesAndSizesOfResponses() throws IOException {
    List<String> responses =
        List.of(
            "HTTP/1.1 302 Found\r\nContent-Length: 0\r\n\r\n",
            OK,
            OK,
            "HTTP/1.1 404 No\r\nTransfer-Encoding: chunked\r\n\r\n3\r\nabc\r\n2\r\nde\r\n0\r\n\r\n");
    try (var server = new ScriptedServer(call -> call.send(responses.get(call.index() % 4)))) {
      assertThat(run(open(server.target(), 400, 30, 20_000), 3).responses())
          .containsExactly(new Tally.Responses(Map.of(200, 6L, 302, 3L, 404, 3L), 27, 0, 5));
    }
  }

  @Test
  void sendsAndReceivesLargeBodiesWhole() throws IOException {
    String body = "0123456789".repeat(400_000);
    try (var server =
        new ScriptedServer(
            call -> call.send("HTTP/1.1 200 OK\r\nContent-Length: 4000000\r\n\r\n" + body))) {
      String encoded = Base64.getEncoder().encodeToString(body.getBytes(US_ASCII));
      var target =
          new LoadSpec.Target(
              URI.create(server.url()),
              null,
              false,
              "PUT",
              List.of(),
              encoded,
              Tls.DEFAULT,
              Values.NONE);
      assertThat(counts(run(open(target, 60, 100, 20_000), 3))).containsExactly(6, 0, 0, 0);
      assertThat(server.requests().stream().filter(r -> r.endsWith("\r\n\r\n" + body)).count())
          .isEqualTo(6);
    }
  }

  @Test
  void aServerThatDiesFailsTheRestAndThenCannotBeMeasured() throws IOException {
    var listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    ScriptedServer.Script script =
        call -> {
          listener.close();
          call.socket().close();
        };
    try (var server = new ScriptedServer(listener, script)) {
      LoadSpec spec = open(server.target(), 500, 100, 20_000);
      assertThat(counts(run(spec, 3))).containsExactly(0, 50, 0, 0);
      assertThatThrownBy(() -> run(spec, 3))
          .isInstanceOf(CannotMeasure.class)
          .hasMessageStartingWith("cannot connect: the connection was refused");
    }
  }

  @Test
  void anInterruptionLeavesAShorterWindowWithAllItsRequests() throws IOException {
    var interruption = new CompletableFuture<Boolean>();
    ScriptedServer.Script script =
        call -> {
          if (call.index() == 10) {
            interruption.complete(true);
          }
          call.send(OK);
        };
    try (var server = new ScriptedServer(script);
        var rig = new Rig(new Rig.Setup(List.of(0), false, false), transport)) {
      var generator = (NettyGenerator) rig.generator(loops);
      generator.prepare(over(open(server.target(), 100, 3_600_000, 20_000), 3, 3, loops));
      long nanos = generator.goUntil(interruption);
      Tally tally = generator.collect();
      int sent = server.requests().size();
      assertThat(counts(tally)).containsExactly(sent, 0, 0, 0);
      assertThat((long) sent).isEqualTo(Math.ceilDiv(nanos, 10 * LoadSpecs.MS));
      assertThat(tally.bySlice()).singleElement().matches(slice -> slice.ok() == sent);
    }
  }

  @Test
  void idleConnectionsAreHeldOrTheLoadIsRefused() throws IOException {
    ScriptedServer.Script script =
        call -> {
          if (call.index() < 400) {
            call.send(OK);
          } else {
            call.socket().close();
          }
        };
    try (var server = new ScriptedServer(script)) {
      LoadSpec rest = open(server.target(), 0, 10, 20_000);
      var spec =
          new LoadSpec(
              rest.target(),
              rest.pace(),
              rest.timing(),
              new LoadSpec.Connections(0, 1, 300, loops),
              0);
      assertThat(LoadSpecs.run(transport, spec).faults()).isEmpty();
      assertThat(server.connections()).isEqualTo(300);
      assertThatThrownBy(() -> LoadSpecs.run(transport, spec))
          .hasMessageContaining("of 300 idle connections");
    }
  }

  private Tally run(LoadSpec spec, int mostConnections) {
    return LoadSpecs.run(transport, over(spec, 3, mostConnections, loops));
  }
}
