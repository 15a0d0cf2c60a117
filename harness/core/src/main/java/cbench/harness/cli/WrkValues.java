package cbench.harness.cli;

import cbench.api.Units;
import cbench.harness.BadUsage;
import cbench.harness.load.Authority;
import java.math.BigDecimal;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.TypeConversionException;

/** Reads values as people type them for wrk and wrk2. */
final class WrkValues {
  private static final Pattern NUMBER =
      Pattern.compile("(\\d{1,9}(?:\\.\\d{1,9})?) ?([kKM]?)(?:/s)?");
  private static final Pattern HEADER =
      Pattern.compile("([!#$%&'*+.^_`|~\\w-]+)[ \\t]*:[ \\t]*([^\\x00-\\x08\\x0A-\\x1F\\x7F]*)");

  /** Browsers and wrk accept these in a URL, but {@link URI} needs them escaped. */
  private static final Pattern UNSAFE =
      Pattern.compile(
          "[ \"<>{}|\\\\^`]|%(?!\\p{XDigit}{2})|(?<=^[^?]{0,999}[^/:?]/[^?]{0,999})[\\[\\]]");

  private WrkValues() {}

  /** Reads {@code 2500}, {@code 2.5k} or {@code 1M}. */
  static double number(String text) {
    Matcher number = NUMBER.matcher(text.strip());
    if (!number.matches() || Double.parseDouble(number.group(1)) == 0) {
      throw new TypeConversionException(
          "'" + text + "' is not a positive number such as 500 or 2k");
    }
    int zeros = number.group(2).isEmpty() ? 0 : number.group(2).equals("M") ? 6 : 3;
    return new BigDecimal(number.group(1)).movePointRight(zeros).doubleValue();
  }

  static int count(String text) {
    double number = number(text);
    if (number != Math.rint(number) || number > 1e6) {
      throw new TypeConversionException("'" + text + "' is not a whole number up to a million");
    }
    return (int) number;
  }

  /** A bare number is seconds here, as it is for wrk. */
  static Duration duration(String text) {
    try {
      return Duration.ofNanos(Units.nanos(text.matches("[\\d.]+") ? text + "s" : text));
    } catch (IllegalArgumentException e) {
      throw new TypeConversionException(e.getMessage());
    }
  }

  /** The value is never echoed, as it may be a secret. */
  static String header(String text) {
    Matcher header = HEADER.matcher(text.strip());
    if (!header.matches()) {
      throw new BadUsage("-H takes one line of the form 'Name: value'");
    }
    if (header.group(1).matches("(?i)content-length|transfer-encoding")) {
      throw new BadUsage("leave out " + header.group(1) + "; the length of --body is sent for you");
    }
    return header.group(1) + ": " + header.group(2);
  }

  static URI url(String text) {
    try {

      String escaped =
          UNSAFE
              .matcher(text.strip())
              .replaceAll(c -> "%%%02X".formatted((int) c.group().charAt(0)));
      var url = new URI(escaped.matches("(?i)[a-z]+://.*") ? escaped : "http://" + escaped);
      if (!url.getScheme().matches("(?i)https?")) {
        throw new BadUsage("the URL must start with http:// or https://");
      }
      var _ = Authority.of(url);
      return url;
    } catch (URISyntaxException e) {
      throw new BadUsage("the URL is malformed: " + e.getReason());
    }
  }
}
