package cbench.harness.generator;

import static cbench.harness.generator.ScriptedServer.OK;
import static cbench.harness.load.LoadSpecs.counts;
import static cbench.harness.load.LoadSpecs.open;
import static cbench.harness.load.LoadSpecs.over;
import static org.assertj.core.api.Assertions.assertThat;

import cbench.harness.io.Transport;
import cbench.harness.load.LoadSpec;
import cbench.harness.load.LoadSpecs;
import cbench.harness.load.RequestTemplate;
import cbench.harness.load.Tally;
import cbench.harness.work.Demand;
import cbench.harness.work.RequestMix;
import cbench.scenarios.Http;
import cbench.scenarios.RequestKind;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Requests to servers that are not cbench's own. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("sockets")
class HttpKindsTest {
  @Test
  void eachKindHasItsOwnRequestAndStatusOnSharedConnections() throws IOException {
    ScriptedServer.Script script =
        call -> call.send(call.request().startsWith("HEAD") ? OK.replace("\nok", "\n") : OK);
    try (var server = new ScriptedServer(script)) {
      RequestMix mix =
          mix(
              kind(4, new Http("GET", "/", Map.of(), null, null)),
              kind(3, new Http("HEAD", "/a", Map.of(), null, 200)),
              kind(2, new Http("POST", "/b?c=d", Map.of("X", "y"), "{}", 201)),
              kind(1, new Http("GET", "/bye", Map.of("Connection", "close"), null, null)));
      String host = "127.0.0.1:" + server.port();
      var target = LoadSpec.Target.of(URI.create("http://a:b@" + host + "/api/"), mix, false);
      Tally tally = LoadSpecs.run(Transport.best(), over(open(target, 500, 200, 20_000), 1, 1, 1));

      assertThat(tally.kinds()).extracting(Tally.Part::ok).containsExactly(40L, 30L, 0L, 10L);
      assertThat(tally.errors()).isEqualTo(Map.of("status 200", 20L));
      assertThat(tally.wrongAnswer()).isNull();
      assertThat(tally.span().heldNanos()).containsExactly(0.0);
      assertThat(server.connections()).isBetween(10, 11);
      assertThat(server.requests())
          .contains(
              "POST /api/b?c=d HTTP/1.1\r\nHost: "
                  + host
                  + "\r\nX: y\r\nAuthorization: Basic YTpi\r\nContent-Length: 2\r\n\r\n{}");
    }
  }

  @ParameterizedTest
  @CsvSource({"http://h, /a, /a", "http://h/x/, /, /x/", "http://h/é, /a?b=2, /%C3%A9/a?b=2"})
  void aPathIsAppendedToTheBase(URI base, String path, String sent) {
    RequestMix mix = mix(kind(1, new Http("GET", path, Map.of(), null, null)));
    assertThat(
            RequestTemplate.of(LoadSpec.Target.of(base, mix, false))
                .getFirst()
                .getFirst()
                .path()
                .string(null))
        .isEqualTo(sent);
  }

  @Test
  void stepsGoToAnyBaseAndAreStillChecked() throws IOException {
    try (var server = new ScriptedServer(call -> call.send(OK))) {
      URI base = URI.create("http://localhost:" + server.port() + "/app");
      var target = LoadSpec.Target.of(base, RequestMix.of(List.of(), 1), false);
      assertThat(LoadSpecs.run(Transport.best(), open(target, 10, 100, 20_000)).wrongAnswer())
          .contains("no number");
      assertThat(server.requests().getFirst())
          .matches("GET /app/work\\?seed=\\d+&steps= HTTP/1.1\r\nHost: localhost:\\d+\r\n\r\n");
    }
  }

  /** The server hangs up on the second request, after saying {@code lastWords}. */
  @ParameterizedTest
  @CsvSource({"'', 0", "HTTP/1.1 2, 1"})
  void aRequestIsResentOnlyIfNoByteOfItsResponseCame(String lastWords, int failed)
      throws IOException {
    ScriptedServer.Script script =
        call -> {
          call.send(call.index() == 1 ? lastWords : OK);
          if (call.index() == 1) {
            call.socket().close();
          }
        };
    try (var server = new ScriptedServer(script)) {
      LoadSpec spec = over(open(server.target(), 50, 21, 20_000), 1, 1, 1);
      Tally tally = LoadSpecs.run(Transport.best(), spec);
      assertThat(counts(tally)).containsExactly(2 - failed, failed, 0, 0);
      assertThat(tally.span().resent()).isEqualTo(1 - failed);
    }
  }

  private static RequestKind kind(double weight, Http http) {
    return RequestKind.of(http.shown(), weight, http);
  }

  private static RequestMix mix(RequestKind... kinds) {
    return new RequestMix(List.of(kinds), 1, 1, List.of(Demand.CPU));
  }
}
