package cbench.harness.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import cbench.harness.os.TempFolder;
import cbench.harness.plan.ModelRegistry;
import cbench.harness.plan.Plan;
import cbench.harness.plan.PlannedContender;
import cbench.harness.plan.Plans;
import cbench.harness.plan.Stage;
import cbench.harness.session.PlanText;
import cbench.reports.compare.Comparison;
import cbench.reports.output.Report;
import cbench.results.Results;
import cbench.results.store.ResultsFile;
import cbench.scenarios.Overrides;
import cbench.scenarios.yaml.ScenarioFiles;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Pins every output of some stored results, and the plan of every bundled scenario. After a change
 * that is meant, {@code ci/golden} writes the expected files again.
 */
final class GoldenTest {
  private static final Path GOLDEN =
      Path.of(System.getProperty("cbench.home"), "harness/core/src/test/golden");

  private static final Pattern LONG_DECIMAL = Pattern.compile("\\d+\\.\\d{9,}");

  @ParameterizedTest
  @ValueSource(strings = {"run", "outside", "gate", "capacity", "phases"})
  void everyOutputOfStoredResults(String name, @TempDir Path out) throws IOException {
    var report = new Report(stored(name));
    String terminal = report.terminalText();
    assertThat(report.write(out)).isEmpty();

    Map<String, String> outputs = texts(out);
    for (String file : outputs.keySet().stream().filter(key -> key.endsWith(".svg")).toList()) {
      assertThat(out.resolve(file.replace(".svg", ".png"))).isNotEmptyFile();
      // The page holds each chart again, which is pinned once.
      outputs.put("report.html", outputs.get("report.html").replace(outputs.get(file), file));
    }
    outputs.put("terminal.txt", terminal);
    check(name, outputs);
  }

  @Test
  void aComparison() throws IOException {
    String text = Comparison.of(stored("run"), stored("rerun")).text("run", "rerun");

    check("comparison", Map.of("terminal.txt", text));
  }

  @Test
  void thePlanOfEveryBundledScenario() throws IOException {
    ModelRegistry models = ModelRegistry.installed();
    var plans = new TreeMap<String, String>();
    for (var bundled : ScenarioFiles.bundled()) {
      Plan plan =
          Plan.of(models.scenarios().load(bundled.name(), Overrides.NONE), models, Plans.TWO_CORES);
      plans.put(
          bundled.name() + ".txt",
          PlanText.of(plan)
              + plan.contenders().stream().map(GoldenTest::details).collect(joining())
              + plan.claims().stream()
                  .map(claim -> ResultsFile.json(claim).replaceAll("\\s+", " "))
                  .collect(joining("\n", "\n", "\n")));
    }

    check("plans", plans);
  }

  /** What decides a trial's figures, but is too much for a dry run to show. */
  private static String details(PlannedContender entry) {
    return "\n%s\n  JVM flags: %s\n  limits: %s\n%s"
        .formatted(
            entry.label(),
            entry.setup().jvmFlags(),
            entry.resources().stream().map(bound -> bound.count() + " " + bound.name()).toList(),
            entry.stages().stream().map(GoldenTest::details).collect(joining()));
  }

  private static String details(Stage stage) {
    return "  settles for %d µs, times out after %d ms, %d to %d connections%s%s\n"
        .formatted(
            stage.timing().settleNanos() / 1_000,
            stage.timing().timeoutNanos() / 1_000_000,
            stage.connections().initial(),
            stage.connections().most(),
            stage.brief() ? ", brief" : "",
            stage.crowded() ? ", crowded" : "");
  }

  private static Results stored(String name) {
    return ResultsFile.read(GOLDEN.resolve("stored/" + name + ".json"));
  }

  /** Takes out what differs between JDKs and CPUs: a double's last digits, and a text's width. */
  private static String portable(String text) {
    return LONG_DECIMAL
        .matcher(text.replaceAll(" textLength=\"[\\d.]+\"", ""))
        .replaceAll(
            number ->
                new BigDecimal(number.group())
                    .round(MathContext.DECIMAL32)
                    .stripTrailingZeros()
                    .toPlainString());
  }

  private static void check(String name, Map<String, String> outputs) throws IOException {
    var actual = new TreeMap<>(outputs);
    actual.replaceAll((_, text) -> portable(text));
    Path folder = GOLDEN.resolve("expected").resolve(name);
    if (Boolean.getBoolean("golden.renew")) {
      if (Files.exists(folder)) {
        TempFolder.remove(folder);
      }
      for (Map.Entry<String, String> file : actual.entrySet()) {
        Files.createDirectories(folder.resolve(file.getKey()).getParent());
        Files.writeString(folder.resolve(file.getKey()), file.getValue());
      }
    }
    Map<String, String> expected = texts(folder);
    assertThat(actual.keySet()).containsExactlyInAnyOrderElementsOf(expected.keySet());
    expected.forEach(
        (file, text) ->
            assertThat(actual.get(file))
                .as("%s/%s; if the change is meant, run ci/golden", name, file)
                .isEqualTo(text));
  }

  /** By relative path. A PNG is left out, as its pixels depend on the JDK's rasteriser. */
  private static Map<String, String> texts(Path folder) throws IOException {
    List<Path> files;
    try (Stream<Path> all = Files.walk(folder)) {
      files = all.filter(f -> Files.isRegularFile(f) && !f.toString().endsWith(".png")).toList();
    }
    var texts = new TreeMap<String, String>();
    for (Path file : files) {
      texts.put(folder.relativize(file).toString(), Files.readString(file));
    }
    return texts;
  }
}
