package cbench.harness.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cbench.harness.BadUsage;
import cbench.harness.Concurrent;
import cbench.harness.plan.ModelRegistry;
import cbench.harness.session.StoredScenario;
import cbench.results.Results;
import cbench.results.store.ResultsFile;
import cbench.scenarios.Overrides;
import cbench.scenarios.Scenario;
import cbench.scenarios.read.ScenarioLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a run's folder gives away, and what it takes to run it again. */
@Order(Concurrent.LONG)
final class ShareTest {
  @TempDir private Path folder;
  @TempDir private Path elsewhere;

  @Concurrent
  @Test
  void aRunGivesNothingAwayUntilItIsSharedAndThenReproducesAnywhere() throws Exception {
    Service service = Service.in(folder);
    Files.createFile(service.file("unnamed.key"));
    service.scenario(
        "{name: api, command: [node, service.js, cost, -password, LEAK1], before: [sh, -c, 'PW=LEAK2 true'], env: {API_TOKEN: '${env:CBENCH_TEST_TOKEN}'}}");
    new JarOutputStream(Files.newOutputStream(folder.resolve("own.jar"))).close();
    List<String> run =
        List.of(
            "run",
            service.yaml(),
            "--out=out",
            "--plugin=own.jar",
            "--set=description=try --profile later",
            "--set=requests.home.http.path=/?sig=LEAK3");
    try (var cli = new Cli(folder)) {
      Cli.Ended first = cli.run(run.toArray(String[]::new));
      cli.assertMeasured(first, "out", 0);
      assertThat(first.out() + first.err()).doesNotContain("LEAK", Service.TOKEN);
      Path logs = folder.resolve("out/logs");
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(logs)))
          .isEqualTo("rwx------");
      assertThat(cli.publicFiles("out"))
          .hasSizeGreaterThan(5)
          .allSatisfy(
              file ->
                  assertThat(file)
                      .content(ISO_8859_1)
                      .doesNotContain("LEAK", Service.TOKEN, folder.toString()));

      // A command can't be profiled, so this would be refused if the description turned that on.
      String[] share =
          Stream.concat(run.stream(), Stream.of("--resume", "--share")).toArray(String[]::new);
      service.cost(2);
      assertThat(cli.run(share).err()).contains("these have changed: " + service.file("cost"));
      service.cost(1);
      assertThat(cli.run(share).err())
          .contains("share/files/perf.yaml", "share/files/service.js", "share/plugins/1-own.jar")
          .doesNotContain("unnamed.key");
    }

    Files.move(folder.resolve("out"), elsewhere.resolve("theirs"));
    Files.move(service.root(), folder.resolve("gone"));
    try (var cli = new Cli(elsewhere)) {
      cli.assertRefused(
          cli.run("reproduce", "theirs"), "loads the plug-in theirs/share/plugins/1-own.jar");
      Cli.Ended again = cli.run("reproduce", "theirs", "--yes", "--out", "again");
      assertThat(again.err())
          .contains("command: node service.js cost", "reads your variable CBENCH_TEST_TOKEN");
      cli.assertMeasured(again, "again", 0);
      assertThat(again.out()).contains("The values that were not stored are the same");
    }
  }

  @Test
  void formatOneIsReadBackAndAsksOnlyForWhatItHid() throws Exception {
    Results stored = ResultsFile.read(Path.of(getClass().getResource("format-1.json").toURI()));
    ScenarioLoader scenarios = ModelRegistry.installed().scenarios();
    assertThatThrownBy(() -> StoredScenario.read(stored, scenarios, Overrides.NONE, "do this"))
        .isInstanceOf(BadUsage.class)
        .hasMessageEndingWith("not stored: contenders.0.jvm.1\nTo supply them, do this");

    var set = new Overrides(List.of("contenders.pool.jvm.1=-Ddb.password=x"), List.of());
    Scenario given = StoredScenario.read(stored, scenarios, set, "");
    assertThat(given.variants().getFirst().contenders().getFirst().jvm())
        .containsExactly("-Dmode=fast", "-Ddb.password=x");

    Path file =
        Files.writeString(
            folder.resolve("old.yaml"),
            "{contenders: [{name: pool, model: thread-pool, jvm: [-Dmode=fast, -Ddb.password=x]}], requests: {steps: [cpu: 1ms]}, load: {rate: 7}}");
    assertThat(
            scenarios
                .completed(StoredScenario.data(stored), file.toString(), Overrides.NONE)
                .variants())
        .isEqualTo(given.variants());
  }
}
