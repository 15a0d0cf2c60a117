package cbench.harness.micro;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import cbench.harness.Installation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

@Tag("process")
@Timeout(120)
class SuiteTest {
  @TempDir static Path folder;
  private static Run working;
  private static Run broken;

  /** A suite in a process of its own. Its temporary folder keeps its locks apart from others'. */
  private record Run(Path folder, Process process) {
    static Run start(Path folder, String filter) throws IOException {
      var command =
          new ArrayList<>(
              Installation.command(
                  Suite.class,
                  "-XX:TieredStopAtLevel=1",
                  "-Djava.awt.headless=true",
                  "-Djava.io.tmpdir=" + Files.createDirectory(folder)));
      command.addAll(List.of(filter, "true", folder.resolve("out").toString()));
      var builder = new ProcessBuilder(command).redirectErrorStream(true);
      return new Run(folder, builder.redirectOutput(folder.resolve("output").toFile()).start());
    }

    Path out(String file) {
      return folder.resolve("out").resolve(file);
    }

    String output() throws IOException {
      return Files.readString(folder.resolve("output"));
    }
  }

  /** Iterations take a fixed time, and no figure is judged, so the two long runs overlap. */
  @BeforeAll
  static void startSuites() throws IOException {
    working = Run.start(folder.resolve("working"), "cpuStep|selector|Handoff.process");
    broken = Run.start(folder.resolve("broken"), "throwing|recordSample");
  }

  @AfterAll
  static void stopSuites() {
    for (Run run : List.of(working, broken)) {
      run.process.destroy();
      run.process.onExit().join();
    }
  }

  @Test
  void savesTheJsonAndAChart() throws Exception {
    assertThat(working.process.waitFor()).as(working.output()).isZero();
    JsonNode rows = JsonMapper.shared().readTree(working.out("micro.json"));
    assertThat(rows.values())
        .hasSize(3)
        .allMatch(row -> row.at("/primaryMetric/score").asDouble() > 0);
    assertThat(working.out("micro.svg")).content(UTF_8).contains("Work.cpuStepOf1000Rounds");
  }

  @Test
  void aBenchmarkThatThrowsFailsTheSuiteAndSparesTheOthers() throws Exception {
    assertThat(broken.process.waitFor()).isEqualTo(1);
    assertThat(broken.output()).contains("no result for Broken.throwing;");
    assertThat(broken.out("logs/jmh.log")).content(UTF_8).contains("broken on purpose");
    assertThat(broken.out("micro.json")).content(UTF_8).contains("recordSample");
  }

  @Test
  void aFilterThatMatchesNothingIsRefused() throws Exception {
    Run run = Run.start(folder.resolve("nothing"), "nothing");
    assertThat(run.process.waitFor()).isEqualTo(2);
    assertThat(run.output()).contains("Start.virtualThread");
    assertThat(run.out("")).doesNotExist();
  }
}
