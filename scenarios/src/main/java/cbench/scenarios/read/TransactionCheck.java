package cbench.scenarios.read;

import cbench.scenarios.ScenarioException;
import cbench.scenarios.yaml.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Refuses SQL that counts on keeping its connection after its step. Each {@code sql} step borrows a
 * connection from the pool and gives it back, so the next step may get another.
 */
final class TransactionCheck {
  /** This matches the start of a comment, a string or a quoted name. */
  private static final Pattern OPENING =
      Pattern.compile("--|/\\*|\"|(?<![\\w$])[eE]'|'|(?<![\\w$])\\$(?:[\\p{L}_]\\w*)?\\$");

  private static final Pattern BEGINS = starting("begin|start transaction");
  private static final Pattern CONTINUES =
      starting("savepoint|release|rollback( work| transaction)? to|(commit|rollback).* and chain");
  private static final Pattern ENDS = starting("commit|rollback|end|abort");
  private static final Pattern SESSION =
      starting(
          "set|reset|lock|declare|fetch|move|close|prepare|execute|deallocate|listen|unlisten"
              + "|discard|create (local |global )?temp(orary)?");
  private static final Pattern LOCKS = Pattern.compile("\\bpg_(try_)?advisory_lock(_shared)?\\b");
  private static final Pattern UNLOCKS = Pattern.compile("\\bpg_advisory_unlock");

  private TransactionCheck() {}

  static void check(Scalar step) {
    String code = code(step.exact());
    String begun = null;
    var session = new ArrayList<String>();
    List<String> statements =
        Stream.of(code.split(";", 0)).map(String::strip).filter(s -> !s.isEmpty()).toList();
    for (String statement : statements) {
      String word = statement.split("\\W", 2)[0];
      boolean continues = CONTINUES.matcher(statement).lookingAt();
      if (BEGINS.matcher(statement).lookingAt()) {
        begun = word;
      } else if (continues || ENDS.matcher(statement).lookingAt()) {
        if (begun == null) {
          throw refusal(
              step, "'" + word + "' belongs to a transaction that this step does not begin");
        }
        begun = continues ? begun : null;
      } else if (SESSION.matcher(statement).lookingAt()) {
        session.add(word);
      }
    }
    if (begun != null) {
      throw refusal(step, "'" + begun + "' opens a transaction that this step does not end");
    }
    if (!session.isEmpty() && session.size() == statements.size()) {
      throw refusal(
          step,
          "'" + session.getFirst() + "' only makes sense with other statements on its connection");
    }
    if (LOCKS.matcher(code).find() != UNLOCKS.matcher(code).find()) {
      throw refusal(step, "an advisory lock must be taken and released on one connection");
    }
  }

  private static ScenarioException refusal(Scalar step, String cause) {
    return step.error(
        cause
            + ". Each 'sql' step borrows a connection and gives it back. For a transaction, put the steps"
            + " in a 'hold' without begin and commit, or all the statements in one step, as in sql: \"begin; update item set n = n + 1; commit\"");
  }

  /** Returns the SQL in lower case, with single spaces, and without comments or quoted text. */
  static String code(String sql) {
    var code = new StringBuilder();
    Matcher opening = OPENING.matcher(sql);
    int at = 0;
    while (opening.find(at)) {
      code.append(sql, at, opening.start()).append(' ');
      at = end(sql, opening.group(), opening.end());
    }
    code.append(sql.substring(at));
    return code.toString().replaceAll("\\s+", " ").toLowerCase(Locale.ROOT);
  }

  /** Returns the position after what closes {@code opening}. PostgreSQL nests block comments. */
  private static int end(String sql, String opening, int from) {
    boolean escapes = opening.equalsIgnoreCase("e'");
    String closing =
        switch (opening) {
          case "--" -> "\n";
          case "/*" -> "*/";
          default -> escapes ? "'" : opening;
        };
    int depth = 1;
    int at = from;
    while (at < sql.length() && depth > 0) {
      if (escapes && (sql.charAt(at) == '\\' || sql.startsWith("''", at))) {
        at += 2;
      } else if (sql.startsWith(closing, at)) {
        depth--;
        at += closing.length();
      } else if (opening.equals("/*") && sql.startsWith(opening, at)) {
        depth++;
        at += 2;
      } else {
        at++;
      }
    }
    return Math.min(at, sql.length());
  }

  private static Pattern starting(String words) {
    return Pattern.compile("(" + words + ")\\b");
  }
}
