package cbench.harness.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import cbench.harness.ThisMachine;
import cbench.harness.plan.ModelRegistry;
import cbench.harness.plan.Plan;
import cbench.harness.plan.Plans;
import cbench.harness.predict.Predictor;
import cbench.scenarios.Overrides;
import cbench.scenarios.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

final class ManualTest {
  private static final Pattern SHELL = Pattern.compile("(?s)```sh\n(.*?)```");
  private static final Pattern COMMAND = Pattern.compile("(?m)^(?:[./]+/)?cbench (.*)$");
  private static final Pattern WORD = Pattern.compile("'([^']*)'|(\\S+)");
  private static final Pattern NAMED_FILE = Pattern.compile("(?s)```yaml\n# (\\S+)\n(.*?)```");
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)#?([^)]*)\\)");

  @TempDir private Path folder;

  static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(ThisMachine.file("docs"))) {
      return Stream.concat(
              Stream.of("README.md", "CHANGELOG.md").map(ThisMachine::file),
              docs.filter(file -> file.toString().endsWith(".md")))
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyLinkLeadsToAFileAndAHeading(Path page) throws IOException {
    for (MatchResult link : LINK.matcher(Files.readString(page)).results().toList()) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
      assertThat(target).exists();
      if (!link.group(2).isEmpty()) {
        assertThat(Files.readAllLines(target))
            .filteredOn(line -> line.startsWith("#"))
            .map(line -> line.replaceAll("^#+ |[^\\w -]", "").replace(' ', '-'))
            .map(anchor -> anchor.toLowerCase(Locale.ROOT))
            .as(link.group())
            .contains(link.group(2));
      }
    }
  }

  @Test
  void everyCommandIsUnderstoodAndItsScenarioCanBePlanned() throws IOException {
    int planned = 0;
    for (Path page : pages()) {
      String text = Files.readString(page).replace("\\\n", " ");
      for (MatchResult file : NAMED_FILE.matcher(text).results().toList()) {
        Files.writeString(folder.resolve(file.group(1)), file.group(2));
      }
      String shell = SHELL.matcher(text).results().map(code -> code.group(1)).collect(joining());
      for (MatchResult line : COMMAND.matcher(shell).results().toList()) {
        String[] words =
            WORD.matcher(line.group(1).replaceFirst(" [#>] .*", ""))
                .results()
                .map(word -> Objects.requireNonNullElse(word.group(1), word.group(2)))
                .toArray(String[]::new);
        ParseResult command =
            new CommandLine(Main.class).setExpandAtFiles(false).parseArgs(words).subcommand();
        String name = command.matchedPositionalValue(0, (Object) "baseline").toString();
        // These need a file that the reader makes, or a plug-in, which have tests of their own.
        boolean own = text.contains("> " + name) || command.hasMatchedOption("--plugin");
        if (!own && Set.of("run", "gate", "predict").contains(words[0])) {
          assertThat(plan(command, name).contenders()).as(line.group()).isNotEmpty();
          planned++;
        }
      }
    }
    assertThat(planned).isGreaterThan(10);
  }

  /** A name is a file that the page shows, one of the examples, or else a bundled scenario. */
  private Plan plan(ParseResult command, String name) {
    String found =
        Stream.of(folder, ThisMachine.file(""), ThisMachine.file("examples/spring-service"))
            .map(place -> place.resolve(name))
            .filter(Files::isRegularFile)
            .map(Path::toString)
            .findFirst()
            .orElse(name);
    var overrides =
        new Overrides(
            command.matchedOptionValue("--set", List.of()),
            command.matchedOptionValue("--only", List.of()));
    ModelRegistry models = ModelRegistry.installed();
    Scenario scenario = models.scenarios().load(found, overrides);
    return command.commandSpec().name().equals("predict")
        ? new Predictor(models, Plans.TWO_CORES).plan(scenario)
        : Plan.of(scenario, models, Plans.TWO_CORES);
  }

  @Test
  void theManualHasEveryCommandAndOption() throws IOException {
    var manual = new StringBuilder();
    for (String page : List.of("commands", "gate", "hosts", "import", "predict")) {
      manual.append(Files.readString(ThisMachine.file("docs/" + page + ".md")));
    }
    for (CommandLine subcommand : new CommandLine(Main.class).getSubcommands().values()) {
      CommandSpec command = subcommand.getCommandSpec();
      if (!command.usageMessage().hidden()) {
        assertThat(manual).contains("`" + command.name());
        if (!command.name().equals("load")) {
          command
              .options()
              .forEach(option -> assertThat(manual).contains("`" + option.longestName()));
        }
      }
    }
  }
}
