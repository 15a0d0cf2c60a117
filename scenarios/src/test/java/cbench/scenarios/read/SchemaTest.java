package cbench.scenarios.read;

import static cbench.scenarios.read.Samples.edited;
import static cbench.scenarios.read.Samples.shopWith;
import static org.assertj.core.api.Assertions.assertThat;

import cbench.scenarios.Bundled;
import cbench.scenarios.schema.Schema;
import cbench.scenarios.yaml.ScenarioFiles;
import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The schema, as another project's YAML reader and validator see it. */
class SchemaTest {
  private static final String JSON = Schema.of(BundledTest.MODELS);
  private static final SchemaRegistry REGISTRY =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7);
  private static final com.networknt.schema.Schema SCHEMA = REGISTRY.getSchema(JSON);

  private static final Pattern KEY = Pattern.compile("(?<![\\w\"$:/-])([a-z][a-z0-9-]*): ");

  @Test
  void isValidDraft7() {
    var draft = SchemaLocation.of(SpecificationVersion.DRAFT_7.getDialectId());
    assertThat(REGISTRY.getSchema(draft).validate(JSON, InputFormat.JSON)).isEmpty();
  }

  @Test
  void describesEveryKey() {
    List<JsonNode> sections = JsonMapper.shared().readTree(JSON).findValues("properties");
    assertThat(sections).isNotEmpty();
    sections.forEach(SchemaTest::assertDescribed);
  }

  static Stream<String> valid() throws IOException {
    var files = new ArrayList<>(BundledTest.examples());
    for (Bundled bundled : ScenarioFiles.bundled()) {
      files.add(
          Files.readString(BundledTest.HOME.resolve("scenarios/" + bundled.name() + ".yaml")));
    }
    files.addAll(
        List.of(
            Samples.SHOP,
            OutsideTest.SITE,
            DependenciesTest.ORDERS,
            CapacityTest.SIZING,
            shopWith("thread-pool", "Thread-Pool", "500us", "500 µs", "rounds: 4", "rounds: '4'"),
            "{contenders: reactor, requests: {steps: {cpu: 0}}, load: {phases: {rate: 5, for: 1s}}}",
            """
            vary: {m: reactor, step: [wait, block], t: 1s, spacing: constant}
            contenders: ["${m}", {name: b, model: "${m}", loops: "${env:LOOPS}"}]
            requests: {steps: ["${step}": 1ms, parallel: [[wait: {exponential: "${t}"}]]]}
            load: {users: 4, duration: "${t}", arrivals: "${spacing}"}
            """));
    return files.stream();
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("valid")
  void accepts(String yaml) {
    assertThat(SCHEMA.validate(yaml, InputFormat.YAML)).isEmpty();
  }

  static Stream<String> samples() {
    return Stream.of(Samples.SHOP, OutsideTest.SITE, DependenciesTest.ORDERS, CapacityTest.SIZING);
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("samples")
  void refusesEachKeyMisspelt(String yaml) {
    String sample =
        yaml.replaceAll("(vary|at): \\{.*?}", "$1: {}")
            .replace("users: {}", "Users: {}")
            .replace("pay:", "Pay:");
    assertThat(SCHEMA.validate(sample, InputFormat.YAML)).isEmpty();
    assertThat(KEY.matcher(sample).results())
        .hasSizeGreaterThan(10)
        .allSatisfy(
            key -> {
              String misspelt = new StringBuilder(sample).insert(key.end(1), 'x').toString();
              assertThat(SCHEMA.validate(misspelt, InputFormat.YAML)).as(key.group()).isNotEmpty();
            });
  }

  @ParameterizedTest
  @CsvSource({
    "- reactor, - raector",
    "threads:, loops:",
    "duration: 3s, duration: 3",
    "latency_ms.p90, latency.p90",
    "'{cores: 2}', 2"
  })
  void refusesAWrongValue(String good, String bad) {
    assertThat(SCHEMA.validate(edited(Samples.SHOP, good, bad), InputFormat.YAML)).isNotEmpty();
  }

  private static void assertDescribed(JsonNode properties) {
    for (Map.Entry<String, JsonNode> key : properties.properties()) {
      assertThat(key.getValue().path("description").asString()).as(key.getKey()).isNotBlank();
      key.getValue().findValues("properties").forEach(SchemaTest::assertDescribed);
    }
  }
}
