package cbench.scenarios.read;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.api.Description;
import cbench.api.Model;
import cbench.scenarios.Bundled;
import cbench.scenarios.Overrides;
import cbench.scenarios.Scenario;
import cbench.scenarios.keys.ContenderKeys;
import cbench.scenarios.keys.RequestKeys;
import cbench.scenarios.keys.ScenarioKeys;
import cbench.scenarios.yaml.ScenarioFiles;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.ServiceLoader;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The scenarios that ship, and the manual's examples, against the real models. */
class BundledTest {
  static final Path HOME = Path.of(System.getProperty("cbench.home"));
  static final List<Description> MODELS =
      ServiceLoader.load(Model.class).stream().map(model -> model.get().describe()).toList();
  private static final ScenarioLoader SCENARIOS = new ScenarioLoader(MODELS, Samples.ENVIRONMENT);

  static Stream<Bundled> bundled() {
    return ScenarioFiles.bundled().stream();
  }

  @Test
  void everyFileIsListed() throws IOException {
    try (Stream<Path> files = Files.list(HOME.resolve("scenarios"))) {
      assertThat(
              files
                  .map(file -> file.getFileName().toString())
                  .filter(name -> name.endsWith(".yaml")))
          .containsExactlyInAnyOrderElementsOf(bundled().map(b -> b.name() + ".yaml").toList());
    }
  }

  @ParameterizedTest
  @MethodSource("bundled")
  void makesClaimsAndReadsBack(Bundled bundled) {
    Scenario scenario = SCENARIOS.load(bundled.name(), Overrides.NONE);
    assertThat(new Bundled(scenario.name(), scenario.description())).isEqualTo(bundled);
    assertThat(scenario.description()).endsWith(".");
    assertThat(scenario.claims()).isNotEmpty();
    for (Scenario form : List.of(scenario, SCENARIOS.quick(scenario, 1, Duration.ofMillis(200)))) {
      assertThat(SCENARIOS.fromSource(Samples.throughJson(form), Overrides.NONE)).isEqualTo(form);
    }
  }

  @ParameterizedTest
  @MethodSource("bundled")
  void resolvesItsPercentilesInEverySingleRound(Bundled bundled) {
    Scenario oneRound =
        SCENARIOS.load(bundled.name(), new Overrides(List.of("rounds=1"), List.of()));
    assertThat(oneRound.claims())
        .isEqualTo(SCENARIOS.load(bundled.name(), Overrides.NONE).claims());
  }

  static List<String> examples() throws IOException {
    Pattern block = Pattern.compile("(?s)```yaml\n(.*?)```");
    var pages = new StringBuilder(Files.readString(HOME.resolve("README.md")));
    try (DirectoryStream<Path> docs = Files.newDirectoryStream(HOME.resolve("docs"), "*.md")) {
      for (Path page : docs) {
        pages.append(Files.readString(page));
      }
    }
    return block
        .matcher(pages)
        .results()
        .map(example -> example.group(1))
        .filter(example -> example.contains("contenders:"))
        .toList();
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("examples")
  void theManualsExamplesAreValid(String example, @TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("example.yaml"), example);
    assertThat(SCENARIOS.load(file.toString(), Overrides.NONE).claims())
        .hasSize(example.split("claim:", -1).length - 1);
  }

  @Test
  void theManualNamesEveryKey() throws IOException {
    String manual = manual();
    assertThat(
            Stream.of(
                    ScenarioKeys.SCENARIO,
                    ContenderKeys.MODEL,
                    ContenderKeys.COMMAND,
                    ContenderKeys.URL,
                    RequestKeys.HTTP,
                    ScenarioKeys.DEFAULT_BACKEND,
                    ScenarioKeys.STALL,
                    ScenarioKeys.CAPACITY,
                    RequestKeys.REQUEST,
                    RequestKeys.STEP,
                    RequestKeys.DISTRIBUTION,
                    ScenarioKeys.LOAD,
                    ScenarioKeys.CLAIM)
                .flatMap(section -> section.names().stream()))
        .allSatisfy(key -> assertThat(manual).containsPattern("`\\{?" + key + "[`:.]"));
  }

  private static String manual() throws IOException {
    return Files.readString(HOME.resolve("docs/scenarios.md"));
  }
}
