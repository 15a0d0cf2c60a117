package cbench.reports.page;

import java.util.List;
import java.util.regex.Pattern;

/** Keeps names and logs from steering a terminal, breaking a line or spoiling an XML file. */
public final class Printable {
  private static final Pattern CONTROL =
      Pattern.compile("[\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}\\uFFFE\\uFFFF\\u202A-\\u202E\\u2066-\\u2069]");

  private Printable() {}

  public static String line(String text) {
    return CONTROL.matcher(text).replaceAll(" ");
  }

  static List<String> lines(String text) {
    return text.lines().map(Printable::line).toList();
  }
}
