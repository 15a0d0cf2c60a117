package cbench.scenarios.expand;

import cbench.scenarios.yaml.Limits;
import cbench.scenarios.yaml.Node;
import cbench.scenarios.yaml.Scalar;
import cbench.scenarios.yaml.Sequence;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads commands, which are lists of words that no shell interprets. */
public final class CommandWords {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{[^{}\\s]*}");
  private static final Pattern SHELL_SYNTAX =
      Pattern.compile("[|&;<>()$`\\\\\"'*?\\[\\]{}\\n]|(?<!\\S)[#~]|^\\w+=");

  private CommandWords() {}

  /** Splits a one-line command at its spaces, and refuses one that a shell would read otherwise. */
  static Node split(Node command) {
    if (!(command instanceof Scalar scalar) || scalar.isBlank()) {
      return command;
    }
    String line = scalar.exact().replace('\u00a0', ' ').strip();
    Matcher syntax = SHELL_SYNTAX.matcher(PLACEHOLDER.matcher(line).replaceAll("-"));
    if (syntax.find()) {
      throw scalar.error(
          ("%s has the shell syntax %s, but no shell runs it; list its words, as in"
                  + " [java, -jar, \"my app.jar\"], or name a shell: [sh, -c, \"a && b\"]")
              .formatted(scalar.shown(), new Scalar(scalar.location(), syntax.group()).shown()));
    }
    Stream<String> words = Stream.of(line.split("\\s+"));
    return new Sequence(
        scalar.location(), words.<Node>map(word -> new Scalar(scalar.location(), word)).toList());
  }

  /** Returns the words of a command, or an empty list if none is given. */
  public static List<String> read(Node command) {
    List<Node> words = command.items(Limits.WORDS, "words in a command");
    boolean nameless = !words.isEmpty() && words.getFirst().isBlank();
    command.refuseIf(nameless, "the first word, which names the program, is empty");
    return words.stream().map(word -> word.scalar().verbatim(Limits.LONG_TEXT)).toList();
  }
}
