package cbench.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.api.Model;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The scenarios that ship, and the manual's example, against the real models. */
class BundledTest {
  private static final Path HOME = Path.of(System.getProperty("cbench.home"));
  private static final Scenarios SCENARIOS =
      new Scenarios(
          new Catalog(
              ServiceLoader.load(Model.class).stream()
                  .map(model -> model.get().describe())
                  .toList(),
              Samples.METRICS));

  static Stream<Bundled> bundled() {
    return Scenarios.bundled().stream();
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
    assertThat(scenario.expectations()).isNotEmpty();
    for (Scenario form : List.of(scenario, scenario.miniature(1, Duration.ofMillis(200)))) {
      assertThat(SCENARIOS.fromSource(Samples.throughJson(form), Overrides.NONE)).isEqualTo(form);
    }
  }

  @ParameterizedTest
  @MethodSource("bundled")
  void resolvesItsPercentilesInEverySingleRound(Bundled bundled) {
    Scenario oneRound =
        SCENARIOS.load(bundled.name(), new Overrides(List.of("rounds=1"), List.of()));
    assertThat(oneRound.expectations())
        .isEqualTo(SCENARIOS.load(bundled.name(), Overrides.NONE).expectations());
  }

  @Test
  void theManualsExampleIsValid(@TempDir Path folder) throws IOException {
    String example = manual().split("```(yaml)?", -1)[1];
    Path file = Files.writeString(folder.resolve("example.yaml"), example);
    assertThat(
            SCENARIOS
                .load(file.toString(), Overrides.NONE)
                .expectations()
                .getFirst()
                .subject()
                .contender())
        .isEqualTo("pool[threads=4]");
  }

  @Test
  void theManualNamesEveryKey() throws IOException {
    String manual = manual();
    assertThat(
            Stream.of(
                    Parser.KEYS,
                    Contenders.KEYS,
                    Requests.KEYS,
                    Steps.KEYS,
                    Distributions.KEYS,
                    Loads.KEYS,
                    Expectations.KEYS)
                .flatMap(List::stream))
        .allSatisfy(key -> assertThat(manual).containsPattern("`\\{?" + key + "[`:.]"));
  }

  private static String manual() throws IOException {
    return Files.readString(HOME.resolve("docs/scenarios.md"));
  }
}
