package cbench.harness.session;

import static java.util.stream.Collectors.joining;

import cbench.scenarios.Scenario;
import cbench.scenarios.expand.ScenarioSource;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Writes the command line that a report gives for running it again. */
public final class CommandText {
  private CommandText() {}

  /** Returns the word that starts cbench in this folder, where the user would paste a command. */
  public static String program() {
    return Files.isRegularFile(Path.of("cbench")) ? "./cbench" : "cbench";
  }

  /** Drops the folders, which are private and would mean nothing to a reader. */
  public static String scenario(String name) {
    return name.substring(name.lastIndexOf('/') + 1);
  }

  /** Appends the {@code sets} that made {@code scenario}, without their private values. */
  public static String of(List<String> words, List<String> sets, Scenario scenario) {
    return of(words, sets.stream().map(new ScenarioSource(scenario)::storedAssignment).toList());
  }

  public static String of(List<String> words, List<String> sets) {
    return Stream.concat(words.stream(), sets.stream().flatMap(set -> Stream.of("--set", set)))
        .map(word -> word.matches("[\\w./=,%:+-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
        .collect(joining(" "));
  }
}
