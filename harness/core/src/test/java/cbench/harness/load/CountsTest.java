package cbench.harness.load;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.harness.generator.ScriptedServer;
import cbench.harness.io.Transport;
import cbench.harness.work.RequestMix;
import cbench.results.Load;
import cbench.scenarios.Http;
import cbench.scenarios.RequestKind;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.Tag;
import net.jqwik.api.constraints.IntRange;

/** The counts of a load add up, whatever the schedule and however the server behaves. */
@Tag("sockets")
class CountsTest {
  private static final List<RequestKind> KINDS =
      Stream.of("GET", "POST")
          .map(verb -> RequestKind.of(verb, 1, new Http(verb, "/", Map.of(), null, 200)))
          .toList();

  enum Shape {
    CONSTANT,
    POISSON,
    PHASES,
    USERS
  }

  @Property(tries = 20, seed = "1", shrinking = ShrinkingMode.OFF)
  void everyRequestIsCountedOnce(
      @ForAll Shape shape,
      @ForAll @IntRange(min = 1, max = 40) int load,
      @ForAll @IntRange(min = 1, max = 30) int timeoutMillis,
      @ForAll @IntRange(min = 1, max = 12) int connections,
      @ForAll @IntRange(min = 1, max = 3) int loops,
      @ForAll long seed)
      throws IOException {
    // In an open loop, the window of 100 ms has this many requests.
    int due = 20 * load;
    LoadSpec.Pace pace =
        switch (shape) {
          case CONSTANT, POISSON -> LoadSpec.Pace.ofRate(200 * load, shape == Shape.POISSON);
          case PHASES ->
              LoadSpec.Pace.open(
                  new Load.Phases(
                      List.of(new Load.Phase(100 * load, 0.05), new Load.Phase(300 * load, 0.05))),
                  true);
          case USERS -> LoadSpec.Pace.ofUsers(load);
        };
    try (var server = new ScriptedServer(call -> misbehave(call, seed))) {
      var target =
          LoadSpec.Target.of(
              URI.create(server.url()), new RequestMix(KINDS, 1, 1, List.of()), false);
      LoadSpec spec = LoadSpecs.of(target, pace, 0, 100, timeoutMillis);
      Tally tally = LoadSpecs.run(Transport.best(), LoadSpecs.over(spec, 1, connections, loops));

      List<Long> outcomes = sum(tally.kinds().stream());
      assertThat(sum(tally.bySlice().stream())).isEqualTo(outcomes);
      if (shape == Shape.PHASES) {
        assertThat(sum(tally.phases().stream().map(Tally.PhaseTally::requests)))
            .isEqualTo(outcomes);
      }
      for (int kind = 0; kind < KINDS.size(); kind++) {
        Tally.Part part = tally.kinds().get(kind);
        Map<Integer, Long> statuses = tally.responses().get(kind).statuses();
        assertThat(statuses.getOrDefault(200, 0L)).isEqualTo(part.ok());
        assertThat(statuses.getOrDefault(503, 0L)).isLessThanOrEqualTo(part.failed());
        assertThat(tally.responses().get(kind).totalBytes()).isEqualTo(2 * part.ok());
      }
      Tally.Span span = tally.span();
      assertThat(tally.errors().values().stream().mapToLong(n -> n).sum()).isEqualTo(span.failed());
      assertThat(tally.connections()).isBetween(1, connections);
      if (shape != Shape.USERS) {
        assertThat(outcomes.stream().mapToLong(n -> n).sum()).isEqualTo(due);
        assertThat(List.of(span.ok(), span.failed(), span.lost()))
            .containsExactly(outcomes.get(0), outcomes.get(1), outcomes.get(2) + outcomes.get(3));
        assertThat(
                tally.responses().stream().mapToLong(r -> r.statuses().getOrDefault(503, 0L)).sum())
            .isEqualTo(tally.failedWith(503));
        assertThat(heard(server, "GET"))
            .isBetween(tally.kinds().get(0).ok(), sent(tally, 0) + span.resent());
        assertThat(heard(server, "POST")).isBetween(tally.kinds().get(1).ok(), sent(tally, 1));
      }
    }
  }

  private static void misbehave(ScriptedServer.Call call, long seed)
      throws IOException, InterruptedException {
    var random = new SplittableRandom(seed + call.index());
    Thread.sleep(random.nextInt(3));
    switch (random.nextInt(12)) {
      case 0 -> call.send("");
      case 1 -> call.send("HTTP/1.1 503 Busy\r\nContent-Length: 0\r\n\r\n");
      case 2, 3 -> {
        call.socket().setSoLinger(random.nextBoolean(), 0);
        call.socket().close();
      }
      case 4, 5 -> {
        call.send(ScriptedServer.OK.substring(0, ScriptedServer.OK.length() - random.nextInt(2)));
        call.socket().close();
      }
      default -> call.send(ScriptedServer.OK);
    }
  }

  private static long heard(ScriptedServer server, String method) {
    return server.requests().stream().filter(request -> request.startsWith(method)).count();
  }

  private static long sent(Tally tally, int kind) {
    return tally.kinds().get(kind).scheduled() - tally.kinds().get(kind).unsent();
  }

  /** Returns the numbers of requests that were ok, failed, timed out and unsent. */
  private static List<Long> sum(Stream<Tally.Part> parts) {
    var sums = new long[4];
    parts.forEach(
        part -> {
          sums[0] += part.ok();
          sums[1] += part.failed();
          sums[2] += part.timedOut();
          sums[3] += part.unsent();
        });
    return LongStream.of(sums).boxed().toList();
  }
}
