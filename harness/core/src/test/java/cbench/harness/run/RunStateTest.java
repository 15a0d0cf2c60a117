package cbench.harness.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cbench.harness.BadUsage;
import cbench.harness.plan.ModelRegistry;
import cbench.harness.plan.Plan;
import cbench.harness.plan.Plans;
import cbench.scenarios.Overrides;
import cbench.scenarios.read.ScenarioLoader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A project whose results lie in its own folder, between an interruption and {@code --resume}. */
final class RunStateTest {
  private static final List<String> CODE =
      List.of("app/server.js", "app/lib/routes.js", "app/settings.json", "bin/tool", "db/reset.sh");

  @TempDir private Path root;
  private RunFolder folder;

  @BeforeEach
  void begin() throws IOException {
    for (String name : CODE) {
      write(name, "first");
    }
    write("app/orders.json", "[]");
    write("app/server.log", "");
    write(
        "app/s.yaml",
        """
        contenders:
          - name: a
            before: [sh, -c, '../db/reset.sh && true']
            command: [../bin/tool, server.js, --data=orders.json]
            env: {MODE: fast, KEY: '${env:KEY}'}
        requests: {http: /}
        load: {rate: 1}
        """);
    plugin("first");
    folder = new RunFolder(root.resolve("app/out"));
    RunState.of(plan("key"), false).write(folder);
    write("app/out/results.json", "{}");
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(root.resolve(name).getParent());
    return Files.writeString(root.resolve(name), text);
  }

  private void writeInATrial(String name) throws IOException {
    Files.setLastModifiedTime(write(name, "second"), FileTime.from(Instant.now().plusSeconds(5)));
    RunState.forgetOutputs(folder);
  }

  private void plugin(String member) throws IOException {
    try (var jar = new JarOutputStream(Files.newOutputStream(root.resolve("own.jar")))) {
      jar.putNextEntry(new JarEntry(member));
    }
  }

  private Plan plan(String key, String... sets) {
    var models =
        new ModelRegistry(ModelRegistry.installed().all(), List.of(root.resolve("own.jar")));
    return Plan.of(
        new ScenarioLoader(models.descriptions(), Map.of("KEY", key))
            .load(root.resolve("app/s.yaml").toString(), new Overrides(List.of(sets), List.of())),
        models,
        Plans.TWO_CORES);
  }

  private void assertRefused(Plan plan, String change) {
    assertThatThrownBy(() -> RunState.read(folder).orElseThrow().checkUnchanged(plan))
        .isInstanceOf(BadUsage.class)
        .hasMessageContaining("these have changed: " + change + ". ");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4})
  void anEditedFileIsRefused(int index) throws IOException {
    assertRefused(plan("key"), write(CODE.get(index), "second").toString());
  }

  @Test
  void codeThatWasEditedDuringATrialIsRefusedToo() throws IOException {
    writeInATrial("app/lib/routes.js");
    assertRefused(plan("key"), root.resolve("app/lib/routes.js").toString());
  }

  @Test
  void anotherPluginOrPrivateValueIsRefused() throws IOException {
    assertRefused(plan("other"), "${env:KEY}");
    assertRefused(plan("key", "contenders.a.env.MODE=slow"), "contenders.0.env.MODE");
    plugin("second");
    assertRefused(plan("key"), "own.jar");
  }

  @Test
  void whatTheServerAndCbenchWriteIsNoChange() throws IOException {
    writeInATrial("app/orders.json");
    for (String name :
        List.of("orders.json", "server.log", "cache/view.php", "out/results.json", "README.md")) {
      write("app/" + name, "third");
    }
    write("app/server.js", "first");
    assertThatCode(() -> RunState.read(folder).orElseThrow().checkUnchanged(plan("key")))
        .doesNotThrowAnyException();
  }

  @Test
  void theJarsOfTheBuiltInModelsAreRecorded() {
    Plan plan = Plans.of("{contenders: reactor, requests: {steps: []}, load: {rate: 1}}");
    assertThat(RunState.of(plan, false).jars().keySet())
        .anyMatch(name -> name.startsWith("cbench-runtime"));
  }
}
