package cbench.harness.generator;

import static cbench.harness.generator.ScriptedServer.OK;
import static cbench.harness.load.LoadSpecs.MS;
import static org.assertj.core.api.Assertions.assertThat;

import cbench.harness.io.Transport;
import cbench.harness.load.LoadSpec;
import cbench.harness.load.LoadSpecs;
import cbench.harness.load.Tally;
import cbench.harness.work.RequestMix;
import cbench.scenarios.Http;
import cbench.scenarios.RequestKind;
import cbench.scenarios.Retries;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Clients that try again, against a server that fails as a script says. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("sockets")
final class RetriesTest {
  private static final String BUSY = "HTTP/1.1 503 Busy\r\nContent-Length: 0\r\n\r\n";

  @Test
  void aRequestIsTimedFromItsFirstAttemptToItsLast() throws IOException {
    List<String> script = List.of("", BUSY, OK);
    try (var server = new ScriptedServer(call -> call.send(script.get(call.index())))) {
      Tally tally =
          run(server, LoadSpec.Pace.ofRate(10, false), new Retries(2, 40 * MS, null), 300);
      assertThat(LoadSpecs.counts(tally)).containsExactly(1, 0, 0, 0);
      assertThat(tally.retries()).isEqualTo(2);
      assertThat(LoadSpecs.latencyMs(tally, 50))
          .as("the timeout and both pauses")
          .isGreaterThan(300 + 20 + 40);
      assertThat(List.of(tally.span().ok(), tally.span().failed(), tally.span().lost()))
          .containsOnly(1L);
      assertThat(tally.windowErrors()).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({"503, 2, , 200", "503, 2, 0.1, 10", "503, 0, , 0", "404, 2, , 0"})
  void onlyServerErrorsAreRetriedAndOnlyWithinTheBudget(
      int status, int max, Double budget, int retries) throws IOException {
    try (var server = new ScriptedServer(call -> call.send(BUSY.replace("503", "" + status)))) {
      Tally tally =
          run(server, LoadSpec.Pace.ofRate(1000, false), new Retries(max, 0, budget), 20_000);
      assertThat(LoadSpecs.counts(tally)).containsExactly(0, 100, 0, 0);
      assertThat(tally.retries()).isEqualTo(retries);
      assertThat(server.requests()).hasSize(100 + retries);
    }
  }

  @Test
  void aUserAsksAgainOnlyAfterItsLastAttempt() throws IOException {
    try (var server = new ScriptedServer(call -> call.send(call.index() % 2 == 0 ? BUSY : OK))) {
      Tally tally = run(server, LoadSpec.Pace.ofUsers(1), new Retries(1, 10 * MS, null), 20_000);
      assertThat(LoadSpecs.counts(tally)).containsExactly((int) tally.retries(), 0, 0, 0);
      assertThat(tally.retries()).isBetween(1L, 20L);
      assertThat(tally.traffic().getFirst().waiting()).isEqualTo(1);
    }
  }

  @Test
  void eachAttemptOfAStepRequestHasASeedOfItsOwn() throws IOException {
    try (var server = new ScriptedServer(call -> call.send(BUSY))) {
      var target = LoadSpec.Target.of(URI.create(server.url()), RequestMix.of(List.of(), 1), false);
      var timing = new LoadSpec.Timing(0, 100 * MS, 20_000 * MS, true, new Retries(3, 0, null));
      LoadSpecs.run(
          Transport.best(),
          LoadSpecs.of(target, LoadSpec.Pace.ofRate(10, false), 0, 0, 0).withTiming(timing));
      assertThat(server.requests()).hasSize(4).doesNotHaveDuplicates();
    }
  }

  private static Tally run(
      ScriptedServer server, LoadSpec.Pace pace, Retries retries, long timeoutMillis) {
    var kind = RequestKind.of("a", 1, new Http("GET", "/", Map.of(), null, null));
    var target =
        LoadSpec.Target.of(
            URI.create(server.url()), new RequestMix(List.of(kind), 1, 1, List.of()), false);
    var timing = new LoadSpec.Timing(0, 100 * MS, timeoutMillis * MS, true, retries);
    return LoadSpecs.run(Transport.best(), LoadSpecs.of(target, pace, 0, 0, 0).withTiming(timing));
  }
}
