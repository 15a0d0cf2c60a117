package cbench.harness.micro;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import cbench.harness.Installation;
import cbench.reports.figures.ScoreChart.Score;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class SuiteTest {
  @TempDir Path folder;

  @Test
  void savesTheJsonAndAChart() throws Exception {
    assertThat(micro("cpuStep|selector|Handoff.process")).as(output()).isZero();

    JsonNode rows = JsonMapper.shared().readTree(folder.resolve("out/micro.json"));
    assertThat(rows.values())
        .hasSize(3)
        .allMatch(row -> row.at("/primaryMetric/score").asDouble() > 0);
    assertThat(folder.resolve("out/micro.svg")).content(UTF_8).contains("Work.cpuStepOf1000Rounds");
  }

  @Test
  void aBenchmarkThatThrowsFailsTheSuiteAndSparesTheOthers() throws Exception {
    assertThat(micro("throwing|recordSample")).isEqualTo(1);

    assertThat(output()).contains("no result for Broken.throwing;");
    assertThat(folder.resolve("out/logs/jmh.log")).content(UTF_8).contains("broken on purpose");
    assertThat(folder.resolve("out/micro.json")).content(UTF_8).contains("recordSample");
  }

  @Test
  void aFilterThatMatchesNothingIsRefused() throws Exception {
    assertThat(micro("nothing")).isEqualTo(2);

    assertThat(output()).contains("Start.virtualThread");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void aRowWithoutAFigureIsMissing() {
    var scores = new Scores(List.of(new Score("a", 1, 0), new Score("b", Double.NaN, 0)));

    assertThat(scores.missing(List.of("a", "b", "c"))).containsExactly("b", "c");
  }

  private int micro(String filter) throws Exception {
    var command =
        new ArrayList<>(
            Installation.command(
                Suite.class, "-Djava.awt.headless=true", "-Djava.io.tmpdir=" + folder));
    command.addAll(List.of(filter, "true", folder.resolve("out").toString()));
    return new ProcessBuilder(command)
        .redirectErrorStream(true)
        .redirectOutput(folder.resolve("output").toFile())
        .start()
        .waitFor();
  }

  private String output() throws IOException {
    return Files.readString(folder.resolve("output"));
  }
}
