package cbench.harness.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import cbench.results.Measurement;
import cbench.results.Results;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One profiled run under a German locale, and all that can be done with its folder. */
@Tag("process")
final class StoredRunTest {
  @TempDir static Path folder;
  @AutoClose private static Cli cli;
  private static Cli.Ended first;

  @BeforeAll
  static void measure() throws Exception {
    cli =
        new Cli(folder)
            .withFlags("-Duser.language=de", "-Duser.country=DE", "-Duser.home=" + folder);
    cli.scenario(
        "[{name: '../<b>x', model: fork-pool, workers: 1, jvm: [-Ddb.password=hunter2, '-Ddata="
            + folder
            + "/data']}]",
        "expect: [{claim: It is instant, contender: '../<b>x', metric: latency_ms.p50, at-most: 0.1}]");
    first =
        cli.run(
            "run",
            folder.resolve("tiny.yaml").toString(),
            "--set",
            "requests.page.steps=[cpu: 2ms]",
            "--out",
            "out",
            "--profile");
  }

  @Test
  void oneRoundGivesFiguresAndNoVerdict() {
    Results results = cli.assertMeasured(first, "out", 0);
    assertThat(results.measurements()).allSatisfy(m -> assertThat(m.requests().ok()).isEqualTo(60));
    assertThat(results.measurements()).extracting(Measurement::attempt).doesNotHaveDuplicates();
  }

  @Test
  void theProfileShowsTheWorkersUnderLoad() throws IOException {
    String page = cli.results("out").design().contenders().getFirst().flameGraph();
    assertThat(page).isEqualTo("profiles/01-b-x.html");
    assertThat(folder.resolve("out").resolve(page)).content(UTF_8).contains("Xorshift");
    assertThat(folder.resolve("out/report.html"))
        .content(UTF_8)
        .contains(page)
        .doesNotContain("<b>x");
    var events =
        new ArrayList<>(
            RecordingFile.readAllEvents(folder.resolve("out/profiles/01-b-x-jvm-1.jfr")));
    events.addAll(RecordingFile.readAllEvents(folder.resolve("out/profiles/01-b-x-jvm-2.jfr")));
    List<Instant> times = events.stream().map(event -> event.getStartTime()).sorted().toList();
    assertThat(Duration.between(times.getFirst(), times.getLast()))
        .isLessThan(Duration.ofMillis(500));
  }

  @Test
  void nothingPrivateIsInTheFolder() throws IOException {
    assertThat(cli.publicFiles("out"))
        .hasSizeGreaterThan(8)
        .allSatisfy(
            file ->
                assertThat(file)
                    .content(ISO_8859_1)
                    .doesNotContain("hunter2", folder.toString(), Service.TOKEN));
  }

  @Test
  void reportDrawsTheSameFilesInAnyLocale(@TempDir Path copy) throws Exception {
    Files.copy(folder.resolve("out/results.json"), copy.resolve("results.json"));
    try (var english = new Cli(copy).withFlags("-Duser.language=en", "-Duser.country=US")) {
      assertThat(english.run("report", ".").exitCode()).isZero();
    }
    for (String file : List.of("results.csv", "report.html", "report.md")) {
      assertThat(copy.resolve(file)).hasSameBinaryContentAs(folder.resolve("out").resolve(file));
    }
  }

  @Test
  void aRunIsNeverOverwrittenNorMixedWithAnother() throws Exception {
    assertThat(cli.run("run", "tiny.yaml", "--out", "out").exitCode()).isEqualTo(2);
    cli.assertRefused(cli.run("run", "tiny.yaml", "--out", "out", "--resume"), "another scenario");
  }

  @Test
  void aSecretThatWasNotStoredCannotBeReplayed() throws Exception {
    cli.assertRefused(
        cli.run("reproduce", "out", "--yes"), "contenders.0.jvm.0", "reproduce DIR SCENARIO");
    // The run's --set changed the requests, and the file alone would measure other ones.
    cli.assertRefused(
        cli.run("reproduce", "out", "tiny.yaml"),
        "'requests' in tiny.yaml is not as in that run",
        "steps=[cpu: 2ms]");
  }

  @Test
  void storedFlagsRunOnlyOnceAgreedTo(@TempDir Path theirs) throws Exception {
    Path trace = theirs.resolve("trace");
    String flag = "-Xlog:gc:file=" + trace;
    Files.writeString(
        theirs.resolve("results.json"),
        Files.readString(folder.resolve("out/results.json"))
            .replaceFirst("(\"jvm\": )\\[\\s*null[^\\]]*]", "$1[\"" + flag + "\"]"));

    cli.assertRefused(cli.run("reproduce", theirs.toString(), "--out", "again"), flag, "--yes");
    assertThat(cli.run("run", "--resume", "--out", theirs.toString()).exitCode()).isEqualTo(2);
    assertThat(trace).doesNotExist();

    Cli.Ended agreed =
        cli.run("reproduce", theirs.toString(), "--out", "again", "--yes", "--set", "rounds=2");
    assertThat(trace).exists();
    Results again = cli.results("again");
    // On a machine that other programs keep busy, a slow answer refutes nothing.
    boolean contended =
        again.measurements().stream()
            .anyMatch(m -> m.valid() && m.has(Measurement.Caution.Kind.CONTENDED));
    cli.assertMeasured(agreed, "again", contended ? 0 : 3);
    assertThat(agreed.out()).contains("It is instant", "Two runs compared");
    assertThat(cli.run("compare", "out", "again").out()).contains("first: out", "second: again");
  }
}
