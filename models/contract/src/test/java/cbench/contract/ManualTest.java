package cbench.contract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import cbench.api.Description;
import cbench.api.Launch;
import cbench.api.Model;
import cbench.api.Option;
import cbench.api.Request;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What docs/models.md says of the models is what they say of themselves, and its example runs. */
final class ManualTest {
  private static final Path HOME = Path.of(System.getProperty("cbench.home"));

  private final String manual = Files.readString(HOME.resolve("docs/models.md"));

  ManualTest() throws IOException {}

  @Test
  void listsEveryModelAndOption() {
    var models = new StringBuilder("| Model | Mechanism | Cannot run |\n|---|---|---|\n");
    var options =
        new StringBuilder(
            "| Model | Option | Default | Accepts | Meaning |\n|---|---|---|---|---|\n");
    for (Model each : Setup.models()) {
      Description model = each.describe();
      String unsupported =
          model.unsupported().keySet().stream()
              .map(kind -> "`" + kind.key() + "`")
              .sorted()
              .collect(joining(", "));
      models.append("| `%s` | %s | %s |\n".formatted(model.name(), model.summary(), unsupported));
      for (Option option : model.options()) {
        options.append(
            "| `%s` | `%s` | %s | %s | %s |\n"
                .formatted(
                    model.name(),
                    option.name(),
                    option.fallback(),
                    option.accepted(),
                    option.summary()));
      }
    }
    assertThat(manual).contains(models + "\n", options + "\n");
  }

  @Test
  void itsExampleCompilesAgainstTheApiAloneAndServes(@TempDir Path folder) throws Exception {
    Matcher example = Pattern.compile("(?s)```java\n(.*?)```").matcher(manual);
    assertThat(example.find()).isTrue();
    Path source = Files.writeString(folder.resolve("ThreadPerRequest.java"), example.group(1));
    String api = HOME.resolve("models/api/target/classes").toString();
    ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
    assertThat(
            javac.run(
                System.out, System.err, "-cp", api, "-d", folder.toString(), source.toString()))
        .isZero();
    Path services = Files.createDirectories(folder.resolve("META-INF/services"));
    Files.writeString(services.resolve(Model.class.getName()), "example.ThreadPerRequest");

    String classpath =
        folder + File.pathSeparator + HOME.resolve(Launch.DEFAULT.module()) + "/target/lib/*";
    try (var loader =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, Model.class.getClassLoader())) {
      Model model =
          loader
              .loadClass("example.ThreadPerRequest")
              .asSubclass(Model.class)
              .getConstructor()
              .newInstance();
      try (var server =
          new Server(new Setup(model, Map.of()), List.of(), List.of("-cp", classpath))) {
        Request request = Requests.of(1, "c5,w10");
        assertThat(server.get(request.target())).isEqualTo(Requests.answer(request));
      }
    }
  }
}
