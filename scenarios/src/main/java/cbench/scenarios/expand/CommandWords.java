package cbench.scenarios.expand;

import cbench.scenarios.yaml.Limits;
import cbench.scenarios.yaml.Node;
import cbench.scenarios.yaml.Scalar;
import cbench.scenarios.yaml.Sequence;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Commands, which are lists of words that no shell reads. */
public final class CommandWords {
  static final List<String> KEYS = List.of("command", "build", "before");

  private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{(port|env:[^{}\\s]*)}");
  private static final Pattern SHELL_SYNTAX =
      Pattern.compile("[|&;<>()$`\\\\\"'*?\\[\\]{}\\n]|(?<!\\S)[#~]|^\\w+=");

  private CommandWords() {}

  /** A command written as one line is cut at its spaces, where a shell would do just the same. */
  static Node split(Node command) {
    if (!(command instanceof Scalar text) || text.isBlank()) {
      return command;
    }
    String line = text.exact().replace('\u00a0', ' ').strip();
    Matcher syntax = SHELL_SYNTAX.matcher(PLACEHOLDER.matcher(line).replaceAll("-"));
    if (syntax.find()) {
      throw text.error(
          ("%s has the shell syntax %s, but no shell runs it; list its words, as in"
                  + " [java, -jar, \"my app.jar\"], or name a shell: [sh, -c, \"a && b\"]")
              .formatted(text.shown(), new Scalar(text.place(), syntax.group()).shown()));
    }
    Stream<String> words = Stream.of(line.split("\\s+"));
    return new Sequence(
        text.place(), words.<Node>map(word -> new Scalar(text.place(), word)).toList());
  }

  /** Empty where no command is given. */
  public static List<String> read(Node command) {
    List<Node> words = command.items();
    Limits.check(command.place(), words.size(), Limits.WORDS, "words in a command");
    if (!words.isEmpty() && words.getFirst().isBlank()) {
      throw command.error("the first word, which names the program, is empty");
    }
    return words.stream().map(word -> word.text().verbatim(Limits.LONG_TEXT)).toList();
  }
}
