package cbench.harness.cli;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;

/** A command line as a report gives it. */
final class CommandText {
  private CommandText() {}

  /** Without its folders, which are private and would mean nothing to a reader. */
  static String scenario(String name) {
    return name.substring(name.lastIndexOf('/') + 1);
  }

  static String of(List<String> words, List<String> sets) {
    return Stream.concat(words.stream(), sets.stream().flatMap(set -> Stream.of("--set", set)))
        .map(word -> word.matches("[\\w./=,%:+-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
        .collect(joining(" "));
  }
}
