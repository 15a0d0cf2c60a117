package cbench.contract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import cbench.api.Description;
import cbench.api.Model;
import cbench.api.Option;
import cbench.api.Request;
import cbench.api.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Checks what the manual says of the models and the protocol. */
final class ManualTest {
  private static final Path HOME = Path.of(System.getProperty("cbench.home"));

  private final String manual = Files.readString(HOME.resolve("docs/models.md"));

  ManualTest() throws IOException {}

  @Test
  void theProtocolsVectorsAreRight() throws IOException {
    String page = Files.readString(HOME.resolve("docs/protocol.md"));
    Pattern row = Pattern.compile("(?m)^\\| (\\d+) \\| `(.*)` \\| (\\d+) \\|$");
    assertThat(row.matcher(page).results())
        .hasSizeGreaterThan(5)
        .allSatisfy(
            vector -> {
              Request request =
                  Oracle.request(Integer.parseUnsignedInt(vector.group(1)), vector.group(2));
              assertThat(Oracle.answer(request).body()).isEqualTo(vector.group(3));
            });
  }

  @Test
  void listsEveryModelAndOption() {
    var models = new StringBuilder("| Model | Mechanism | Cannot run |\n|---|---|---|\n");
    var modelsByOption = new LinkedHashMap<String, List<String>>();
    for (Model each : ModelConfig.models()) {
      Description model = each.describe();
      String unsupported =
          model.unsupported().keySet().stream()
              // No scenario can write these.
              .filter(kind -> kind != Step.Kind.SEQUENCE && kind != Step.Kind.TRANSACTION)
              .map(kind -> "`" + kind.key() + "`")
              .sorted()
              .collect(joining(", "));
      models.append("| `%s` | %s | %s |\n".formatted(model.name(), model.summary(), unsupported));
      for (Option option : model.options()) {
        String row =
            "| `%s` | %%s | %s | %s | %s |\n"
                .formatted(
                    option.name(),
                    option.fallback(),
                    option.accepted().replace(" (or N/core)", "").replace(" such as 1ms", ""),
                    option.summary());
        modelsByOption.computeIfAbsent(row, _ -> new ArrayList<>()).add("`" + model.name() + "`");
      }
    }
    var options =
        new StringBuilder(
            "| Option | Models | Default | Accepts | Meaning |\n|---|---|---|---|---|\n");
    modelsByOption.forEach((row, names) -> options.append(row.formatted(String.join(", ", names))));
    assertThat(manual).contains(models + "\n", options + "\n");
  }
}
