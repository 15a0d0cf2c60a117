package cbench.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.harness.Concurrent;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands that measure nothing, and the refusals that come before measuring. */
@Concurrent
final class UsageTest {
  @TempDir Path folder;
  @AutoClose private Cli cli;

  @BeforeEach
  void start() {
    cli = new Cli(folder);
  }

  @Test
  void listsModelsOptionsAndScenarios() throws Exception {
    Cli.Ended list = cli.run("list");
    assertThat(list.exitCode()).isZero();
    assertThat(list.out()).contains("thread-pool", "threads:", "reactor", "baseline");
  }

  @Test
  void aDryRunShowsThePlanAndWritesNothing() throws Exception {
    cli.scenario("[reactor, virtual-threads]");
    Cli.Ended plan = cli.run("run", "tiny.yaml", "--dry-run");
    assertThat(plan.exitCode()).isZero();
    assertThat(plan.out()).contains("tiny: 2 trials", "200 req/s for 300ms");
    assertThat(folder.resolve("results")).doesNotExist();
  }

  @Test
  void aBadScenarioGivesItsLineAndCause() throws Exception {
    cli.scenario("[reactor]", "sead: 1");
    cli.assertRefused(cli.run("run", "tiny.yaml"), "tiny.yaml:5", "sead", "seed");
  }

  @Test
  void badUsageIsRefused() throws Exception {
    cli.assertRefused(cli.run("rnu"), "rnu");
    cli.assertRefused(cli.run("run", "--driver", "jmeter"), "jmeter");
    cli.assertRefused(cli.run("compare", "nowhere", "nowhere"), "nowhere");
  }

  @Test
  void gatlingRefusesIdleConnections() throws Exception {
    cli.scenario("[reactor]");
    cli.assertRefused(
        cli.run("run", "tiny.yaml", "--driver", "gatling", "--set", "load.idle-connections=5"),
        "idle connections");
  }

  @Test
  void tooFewDescriptorsAreRefusedBeforeMeasuring() throws Exception {
    cli.scenario("[reactor]");
    cli.assertRefused(
        cli.withLimit("-n 512").run("run", "tiny.yaml", "--set", "load.users=1000"),
        "the limit is 512",
        "ulimit -n");
  }

  @Test
  void theDoctorFindsALowLimit() throws Exception {
    Cli.Ended doctor = cli.withLimit("-n 512").run("doctor");
    assertThat(doctor.exitCode()).isZero();
    assertThat(doctor.out())
        .containsPattern("NOTE +Descriptors +512")
        .contains("ulimit -n", "rounds/ms");
  }

  @Test
  void servesTheStepProtocolUntilEnded() throws Exception {
    Cli.Running serve = cli.start("serve", "thread-pool", "--port", "0", "--set", "threads=2");
    serve.awaitText(serve.out(), "curl");
    String origin =
        Pattern.compile("http://127.0.0.1:\\d+")
            .matcher(Files.readString(serve.out()))
            .results()
            .findFirst()
            .orElseThrow()
            .group();
    try (var client =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build()) {
      var request = HttpRequest.newBuilder(URI.create(origin + "/work?seed=1&steps=w100")).build();
      assertThat(client.send(request, HttpResponse.BodyHandlers.ofString()).body().strip())
          .isEqualTo("270369");
    }
    List<ProcessHandle> children = serve.process().descendants().toList();
    assertThat(children).hasSize(3);
    serve.process().destroy();
    Cli.until("no child is left", () -> children.stream().noneMatch(Cli::runs));
  }
}
