package cbench.harness.session;

import static java.util.stream.Collectors.joining;

import cbench.scenarios.Scenario;
import cbench.scenarios.expand.ScenarioSource;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the command line that a report gives for running it again. */
public final class CommandText {
  private CommandText() {}

  /**
   * Returns the first words of a command, to which more can be added. They start cbench in this
   * folder, where the user would paste the command, and name each file without its folders, which
   * are private and would mean nothing to a reader. A null file is left out.
   */
  public static List<String> begin(String verb, @Nullable String... files) {
    var words = new ArrayList<String>();
    words.add(Files.isRegularFile(Path.of("cbench")) ? "./cbench" : "cbench");
    words.add(verb);
    for (String file : files) {
      if (file != null) {
        words.add(file.substring(file.lastIndexOf('/') + 1));
      }
    }
    return words;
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
