package cbench.scenarios.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;

import cbench.scenarios.ScenarioException;
import java.nio.charset.CharacterCodingException;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Puts the YAML parser's complaints in the user's terms. */
final class SyntaxErrors {
  private static final Pattern BARE_VARIABLE = Pattern.compile("[\\[{].*[^\"']\\$\\{");

  private SyntaxErrors() {}

  static ScenarioException explain(
      YamlEngineException e, byte[] bytes, IntFunction<String> origin) {
    String text = new String(bytes, UTF_8);
    int line = 1;
    String cause = String.valueOf(e.getMessage());
    if (e instanceof MarkedYamlEngineException marked) {
      line = marked.getProblemMark().map(Mark::getLine).orElse(0) + 1;
      cause = cause(marked, line, text);
    } else if (e instanceof ReaderException reader) {
      line = lineOf(text, text.indexOf(reader.getCodePoint()));
      cause = "the character U+%04X is not allowed".formatted(reader.getCodePoint());
    } else if (e.getCause() instanceof CharacterCodingException) {
      line = lineOf(text, text.indexOf('\ufffd'));
      cause = "this is not UTF-8; save the file as UTF-8";
    }
    return new Location(origin.apply(line), "").error(cause);
  }

  /** The parser often notices a mistake only after the line on which it was made. */
  private static String cause(MarkedYamlEngineException e, int line, String text) {
    int start = e.getContextMark().map(Mark::getLine).orElse(line - 1) + 1;
    String context =
        start == line ? "" : " (" + e.getContext() + " that starts on line " + start + ")";
    int fused = text.indexOf(":\u00a0");
    String advice =
        advice(text, line)
            .or(() -> advice(text, start))
            .or(() -> fused < 0 ? Optional.empty() : advice(text, lineOf(text, fused)))
            .or(() -> usualCause(e.getProblem()))
            .map("; "::concat)
            .orElse("");
    return "not valid YAML: " + e.getProblem().strip() + context + advice;
  }

  private static Optional<String> advice(String file, int line) {
    String text = file.lines().skip(line - 1L).findFirst().orElse("");
    if (text.substring(0, text.length() - text.stripLeading().length()).contains("\t")) {
      return Optional.of("line " + line + " is indented with a tab, where YAML needs spaces");
    }
    if (text.contains("\u00a0")) {
      return Optional.of("line " + line + " has a non-breaking space");
    }
    return text.length() < Limits.TEXT_LENGTH && BARE_VARIABLE.matcher(text).find()
        ? Optional.of("between brackets or braces a variable needs quotes, as in \"${name}\"")
        : Optional.empty();
  }

  private static Optional<String> usualCause(String problem) {
    if (problem.startsWith("mapping values") || problem.endsWith("but got :")) {
      return Optional.of(
          "text that holds ': ' needs quotes, and keys side by side the same indent");
    }
    return problem.startsWith("expected <block end>")
        ? Optional.of("keys or items side by side need the same indent")
        : Optional.empty();
  }

  private static int lineOf(String text, int index) {
    return (int) text.substring(0, index + 1).lines().count();
  }
}
