package cbench.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.harness.Concurrent;
import cbench.harness.ThisMachine;
import cbench.results.Measurement;
import cbench.results.Results;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example plug-in, as a user's jar. */
@Concurrent
@Order(Concurrent.LONG)
final class PluginTest {
  @TempDir private static Path built;
  @TempDir private Path folder;

  @BeforeAll
  static void build() throws IOException {
    Path example = ThisMachine.file("models/example/src/main");
    Path classes = built.resolve("classes");
    var javac =
        new ArrayList<>(
            List.of(
                "-proc:none",
                "-d",
                classes.toString(),
                "-cp",
                System.getProperty("java.class.path")));
    files(example.resolve("java")).forEach(source -> javac.add(source.toString()));
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, javac.toArray(String[]::new)))
        .isZero();
    try (var jar = new JarOutputStream(Files.newOutputStream(Path.of(jar())))) {
      for (Path root : List.of(classes, example.resolve("resources"))) {
        for (Path file : files(root)) {
          jar.putNextEntry(new JarEntry(root.relativize(file).toString()));
          Files.copy(file, jar);
        }
      }
    }
  }

  private static List<Path> files(Path root) throws IOException {
    try (Stream<Path> all = Files.walk(root)) {
      return all.filter(Files::isRegularFile).toList();
    }
  }

  private static String jar() {
    return built.resolve("my plug-in.jar").toString();
  }

  private void scenario(String call) throws IOException {
    Files.writeString(
        folder.resolve("own.yaml"),
        "{%s, contenders: thread-per-request, requests: {steps: [wait: 20ms, call: %s]}, backend: {connections: 4}, capacity: {p50: 200ms}}"
            .formatted(Cli.SHARED_CORES, call));
  }

  @Test
  void ownCodeRunsUnderAnOwnModelAndItsCapacityIsFound() throws Exception {
    scenario("com.example.Render");
    try (var cli = new Cli(folder)) {
      Cli.Ended ended = cli.run("run", "own.yaml", "--quick", "--plugin", jar(), "--out", "out");
      Results results = cli.assertMeasured(ended, "out", 0);
      assertThat(results.design().command()).endsWith("--plugin 'my plug-in.jar'");
      // Four connections, each held for 20 ms, allow 200 a second.
      assertThat(results.measurements())
          .filteredOn(Measurement::valid)
          .allSatisfy(m -> assertThat(m.capacity().rps()).isBetween(60.0, 260.0));
    }
  }

  @Test
  void whatIsMissingIsNamedBeforeAnythingStarts() throws Exception {
    try (var cli = new Cli(folder)) {
      scenario("com.example.Absent");
      assertThat(cli.run("run", "own.yaml", "--plugin", jar()).err())
          .contains("no class com.example.Absent");
      scenario("com.example.ThreadPerRequest");
      assertThat(cli.run("run", "own.yaml", "--plugin", jar()).err())
          .contains("implements cbench.api.Call");
      assertThat(cli.run("list", "--plugin", "own.yaml").err()).contains("is not a jar");
      assertThat(folder.resolve("results")).doesNotExist();
    }
  }
}
