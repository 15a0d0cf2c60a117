package cbench.harness.traces;

import java.io.BufferedReader;
import java.io.IOException;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the common and combined log formats of Apache and nginx. */
final class AccessLog {
  private static final Pattern LINE =
      Pattern.compile(
          "\\[(\\d\\d/\\w{3}/\\d{4}:[\\d:]{8} [+-]\\d{4})] \"([A-Z]{3,10}) ([^\\s\"]++)[^\"]*+\" (\\d{3}) ");
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss Z", Locale.ENGLISH);

  private AccessLog() {}

  static boolean recognises(String head) {
    return LINE.matcher(head).find();
  }

  static void read(BufferedReader lines, Recording into) throws IOException {
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      Matcher found = LINE.matcher(line);
      try {
        if (found.find()) {
          into.add(
              new LoggedRequest(
                  OffsetDateTime.parse(found.group(1), TIME).toInstant().toEpochMilli(),
                  "",
                  into.shared(found.group(2)),
                  into.shared(Routes.ofTarget(found.group(3))),
                  Integer.parseInt(found.group(4))));
        } else if (!line.isBlank()) {
          into.skip();
        }
      } catch (DateTimeParseException _) {
        into.skip();
      }
    }
  }
}
