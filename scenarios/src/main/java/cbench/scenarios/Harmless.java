package cbench.scenarios;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The forms of text that are known to be harmless. Each method returns such a text as it is, and
 * otherwise puts {@link #OMITTED} in place of the part that may be private.
 */
public final class Harmless {
  /** A reader sees this in place of a private value. */
  public static final String OMITTED = "(not stored)";

  private static final String LOOPBACK = "(127\\.0\\.0\\.1|localhost)(:(\\d+|\\$\\{env:[^{}]*}))?";
  private static final Pattern REFERENCE = Pattern.compile("|\\$\\{(port|env:[^{}]*)}");
  private static final Pattern PLAIN_FLAG =
      Pattern.compile(
          "-XX:[+-]\\w+|(-XX:\\w+=|-Xm[sxn]|-Xss)\\d+(\\.\\d+)?[kmgtKMGT]?"
              + "|-(ea|da|server|Xint|Xcomp|Xbatch|Xshare:(on|off|auto))|--enable-preview"
              + "|--(add-(opens|exports|modules)|enable-native-access)=[\\w./=,-]+");
  private static final Pattern FLAG_NAME = Pattern.compile("-D[\\w.-]+=|-XX:\\w+=|-[\\w-]+[=:]");
  private static final Pattern QUERY = Pattern.compile("[?#;]");
  private static final Pattern QUANTITY =
      Pattern.compile(
          "(?i)\\d{1,7}(\\.\\d{1,3})? ?(%|/core|[nuµm]?s|h|[kmg](i?b)?|b)?|true|false|on|off");

  private Harmless() {}

  /** Keeps only an empty text, or one that is just the name of a variable of the environment. */
  public static String reference(String text) {
    return ifMatches(REFERENCE, text);
  }

  /** Keeps a JVM's switches and sizes, and the names of its other flags. */
  public static String flag(String flag) {
    if (PLAIN_FLAG.matcher(flag).matches()) {
      return flag;
    }
    Matcher name = FLAG_NAME.matcher(flag);
    return name.lookingAt() ? name.group() + reference(flag.substring(name.end())) : OMITTED;
  }

  /** Keeps the value of a model's option, unless it is the address of another host. */
  public static String option(String value) {
    return value.matches("[\\p{L}\\d_./ -]*|" + LOOPBACK) ? value : OMITTED;
  }

  /** Keeps a number of up to seven digits with its unit, and the positions of a switch. */
  public static String quantity(String text) {
    return ifMatches(QUANTITY, text);
  }

  /** Keeps a request's path, but not the query or the parameters that follow it. */
  public static String path(String path) {
    Matcher query = QUERY.matcher(path);
    return query.find()
        ? path.substring(0, query.end()) + reference(path.substring(query.end()))
        : path;
  }

  /** Keeps the address of a server on this machine. */
  public static String url(String url) {
    return url.matches("https?://" + LOOPBACK + "/?") ? url : OMITTED;
  }

  /** Keeps a program's name or relative path. An absolute path may name a user. */
  public static String program(String word) {
    return word.matches("[\\w.][\\w./-]*") ? word : OMITTED;
  }

  private static String ifMatches(Pattern form, String text) {
    return form.matcher(text).matches() ? text : OMITTED;
  }
}
