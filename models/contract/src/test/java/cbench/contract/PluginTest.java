package cbench.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cbench.api.Model;
import cbench.api.Request;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The example plug-in compiles against the API alone, and runs behind a module's classpath. */
@Tag("process")
final class PluginTest {
  private static final Path HOME = Path.of(System.getProperty("cbench.home"));
  private static final Path SOURCE = HOME.resolve("models/example/src/main");
  private static final Path MODEL = SOURCE.resolve("java/com/example/ThreadPerRequest.java");
  private static final Path CALL = SOURCE.resolve("java/com/example/Render.java");

  @TempDir private static Path folder;

  @BeforeAll
  static void build() {
    String api = HOME.resolve("models/api/target/classes").toString();
    String classes = folder.resolve("classes").toString();
    run("javac", "-cp", api, "-d", classes, MODEL.toString(), CALL.toString());
    String resources = SOURCE.resolve("resources").toString();
    run("jar", "cf", jar().toString(), "-C", classes, ".", "-C", resources, ".");
  }

  @Test
  void theManualShowsItsModel() throws IOException {
    String model = Files.readString(MODEL);
    assertThat(model.lines()).hasSizeLessThan(60);
    assertThat(HOME.resolve("docs/plugins.md"))
        .content(UTF_8)
        .contains(model.substring(model.indexOf("public final class")));
  }

  @Test
  void itsModelServes() throws Exception {
    try (var loader = new URLClassLoader(new URL[] {jar().toUri().toURL()})) {
      Model model = ServiceLoader.load(Model.class, loader).stream().toList().getLast().get();
      assertThat(model.describe().name()).isEqualTo("thread-per-request");
      assertRenders(new ModelConfig(model, Map.of()));
    }
  }

  @Test
  void aWorkerProcessFindsItsCall() throws Exception {
    assertRenders(ModelConfig.of("fork-pool workers=1"));
  }

  @ParameterizedTest
  @CsvSource({
    "com.example.Render, give its jar with --plugin",
    "java.lang.String, does not implement cbench.api.Call",
    "cbench.api.Call, a public constructor"
  })
  void aClassThatCannotBeCalledEndsTheServer(String name, String cause) {
    ModelConfig config = ModelConfig.of("reactor");
    assertThatThrownBy(() -> new Server(config, Map.of("CBENCH_CALL_0", name)).close())
        .hasMessageContainingAll("cannot call " + name, cause);
  }

  private static void assertRenders(ModelConfig config) throws Exception {
    List<String> flags =
        List.of("-cp", Server.classpath(config.launch()) + File.pathSeparator + jar());
    Map<String, String> environment = Map.of("CBENCH_CALL_0", "com.example.Render");
    try (var server = new Server(config, List.of(), flags, environment)) {
      Request request = Oracle.request(1, "c5,u0,w10");
      assertThat(server.get(request.target())).isEqualTo(Oracle.answer(request));
    }
  }

  private static Path jar() {
    return folder.resolve("example.jar");
  }

  private static void run(String tool, String... args) {
    assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, args))
        .isZero();
  }
}
