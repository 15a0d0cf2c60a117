package cbench.harness.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import cbench.harness.Concurrent;
import cbench.results.Measurement;
import cbench.results.Results;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Concurrent
final class PredictCommandTest {
  @Test
  void aTraceBecomesAPredictionThatIsMarkedAndEndsInACommandThatRuns(@TempDir Path folder)
      throws Exception {
    Files.writeString(
        folder.resolve("trace.json"),
        """
        [{"traceId":"1","id":"1","kind":"SERVER","name":"get /a","timestamp":1000000,"duration":30000,"localEndpoint":{"serviceName":"shop"}},
         {"traceId":"1","id":"2","parentId":"1","kind":"CLIENT","name":"select","timestamp":1005000,"duration":20000,"localEndpoint":{"serviceName":"shop"}}]
        """);
    try (var cli = new Cli(folder)) {
      cli.launcher();
      Files.writeString(
          folder.resolve("shop.yaml"),
          cli.run("import", "trace.json", "--cpu-per-request", "10ms").out());
      cli.assertRefused(
          cli.run("run", "shop.yaml", "--set", "server.instances=2"), "only 'cbench predict'");

      Cli.Ended ended =
          cli.run(
              "predict",
              "shop.yaml",
              "--only",
              "thread-pool",
              "--set",
              "rounds=1",
              "--set",
              "server.cores=2",
              "--set",
              "server.instances=2",
              "--set",
              "capacity={p90: 100ms, wanted: 500}",
              "--out",
              "predicted");
      Results results = cli.assertMeasured(ended, "predicted", 0);
      assertThat(results.measurements())
          .extracting(Measurement::driver, Measurement::serverCores)
          .containsOnly(tuple("predicted", 4));
      assertThat(ended.out())
          .contains("shop (predicted)", "thread-pool needs 4 instances of 2 cores");
      assertThat(folder.resolve("predicted/trackers")).doesNotExist();
      assertThat(cli.publicFiles("predicted"))
          .filteredOn(file -> file.toString().matches(".*\\.(svg|html|md|csv|xml)"))
          .hasSizeGreaterThan(5)
          .allSatisfy(file -> assertThat(file).content(UTF_8).containsIgnoringCase("predicted"));
      cli.assertRefused(cli.run("reproduce", "predicted"), "that is a prediction");

      String command = results.sizings().getFirst().fleet().confirmation().command();
      assertThat(Cli.output(folder, "sh", "-c", command + " --dry-run"))
          .contains("a capacity search", "threads=")
          .doesNotContain("threads=200", "reactor");
    }
  }
}
