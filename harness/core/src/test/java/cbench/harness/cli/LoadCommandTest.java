package cbench.harness.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cbench.harness.Concurrent;
import cbench.harness.generator.ScriptedServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** {@code cbench load} as a process of its own. */
@Timeout(value = 90, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Concurrent
final class LoadCommandTest {
  @TempDir Path folder;
  private Process load;

  @AfterEach
  void stop() {
    load.destroyForcibly();
  }

  @Test
  void sendsWhatWrk2WouldAndPrintsNoSecret() throws IOException {
    try (var server =
        new ScriptedServer(
            call -> call.send(call.index() == 0 ? "secret\r\n\r\n" : ScriptedServer.OK))) {
      String url = "http://me:secret%2B@127.0.0.1:" + server.port() + "/a?key=secret#secret";
      start(
          "-t2",
          "-c",
          "4",
          "-d1",
          "-R20",
          "--latency",
          "-H",
          "X-Key:secret",
          "-H",
          "Host: shop",
          "--body",
          "secret",
          url);
      assertThat(output())
          .contains("19 of 20 requests ok", "127.0.0.1:" + server.port() + "/a")
          .doesNotContain("secret");
      assertThat(errors()).contains("the response was not valid HTTP").doesNotContain("secret");
      assertThat(server.requests())
          .hasSize(20)
          .containsOnly(
              "POST /a?key=secret HTTP/1.1\r\nX-Key: secret\r\nHost: shop\r\nAuthorization: Basic bWU6c2VjcmV0Kw==\r\nContent-Length: 6\r\n\r\nsecret");
    }
  }

  @Test
  void aPauseOfItsOwnIsSendLagAndMakesTheMeasurementInvalid() throws IOException {
    ScriptedServer.Script script =
        call -> {
          if (call.index() == 10) {
            signal("STOP");
            Thread.sleep(500);
            signal("CONT");
          }
          call.send(ScriptedServer.OK);
        };
    try (var server = new ScriptedServer(script)) {
      start("-R100", "-d2s", "--json", server.url());
      JsonNode result = json();
      assertThat(load.exitValue()).isEqualTo(1);
      assertThat(result.at("/valid").asBoolean()).isFalse();
      assertThat(result.at("/problems").toString()).contains("the generator stalled");
      assertThat(result.at("/harness/send_lag_max_us").asDouble()).isGreaterThan(450_000);
      assertThat(result.at("/requests/ok").asInt()).isEqualTo(200);
    }
  }

  @Test
  void aStallInTheWarmUpLeavesNoBacklog() throws IOException {
    try (var server =
        new ScriptedServer(call -> call.send(call.index() == 0 ? "" : ScriptedServer.OK))) {
      start(
          "-R50", "-c1", "--warmup", "200ms", "-d200ms", "--timeout", "2s", "--json", server.url());
      JsonNode result = json();
      assertThat(result.at("/requests/scheduled").asInt()).isEqualTo(10);
      assertThat(result.at("/requests/ok").asInt()).isEqualTo(10);
      assertThat(result.at("/latency_ms/max").asDouble()).isLessThan(1000);
    }
  }

  @Test
  void anInterruptionPrintsTheWindowSoFarEvenIfNothingWasAnswered() throws IOException {
    ScriptedServer.Script script =
        call -> {
          if (call.index() == 5) {
            signal("TERM");
          }
        };
    try (var server = new ScriptedServer(script)) {
      start("-R50", "-d1h", "--timeout", "1h", "--json", server.url());
      JsonNode result = json();
      assertThat(errors()).contains("Interrupted");
      assertThat(result.at("/problems").toString()).contains("no request was answered");
      assertThat(result.at("/requests/timed_out").asDouble())
          .isCloseTo(50 * result.at("/duration_s").asDouble(), within(1.0));
    }
  }

  @Test
  void aSilentServerIsAFailureToMeasure() throws IOException {
    try (var server = new ScriptedServer(_ -> {})) {
      start("--users", "2", "-d100ms", "--timeout", "200ms", "localhost:" + server.port());
      load.onExit().join();
      assertThat(errors()).contains("Addresses: 127.0.0.1\n");
      assertThat(output()).contains("0 of 2 requests ok", "no request was answered");
      assertThat(load.exitValue()).isEqualTo(1);
    }
  }

  private void start(String... arguments) throws IOException {
    var command = new ArrayList<>(PackagedCbench.command(List.of()));
    command.addAll(List.of("load", "--park"));
    command.addAll(List.of(arguments));
    load =
        new ProcessBuilder(command)
            .redirectOutput(folder.resolve("out").toFile())
            .redirectError(folder.resolve("err").toFile())
            .start();
  }

  private void signal(String name) throws IOException {
    new ProcessBuilder("sh", "-c", "kill -" + name + " " + load.pid()).start().onExit().join();
  }

  private String output() throws IOException {
    load.onExit().join();
    return new String(Files.readAllBytes(folder.resolve("out")), UTF_8);
  }

  private String errors() throws IOException {
    return Files.readString(folder.resolve("err"));
  }

  private JsonNode json() throws IOException {
    return JsonMapper.shared().readTree(output());
  }
}
