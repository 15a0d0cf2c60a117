package cbench.runtime.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import cbench.api.Postgres;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the variable {@code POSTGRES}. No error quotes it, since it may hold a password. */
final class PostgresUrl {
  /** The parts that come before a URL's query, by the names that may also set them in the query. */
  static final List<String> PARTS = List.of("user", "password", "host", "port", "dbname");

  private static final String HOST = "(?<host>\\[[\\p{XDigit}:.]+]|[\\w.-]+)";
  private static final Pattern PRIVATE = Pattern.compile(HOST + ":(?<port>\\d+)");
  private static final Pattern URL =
      Pattern.compile(
          "postgres(?:ql)?://(?:(?<user>[^:/?]*)(?::(?<password>[^/?]*))?@)?"
              + HOST
              + "?(?::(?<port>\\d+))?(?:/(?<dbname>[^?@]*))?(?:\\?(?<query>.*))?");

  private PostgresUrl() {}

  /** Returns the {@link #PARTS} that are given and the query's parameters, all decoded. */
  static Map<String, String> parts(String text) {
    Matcher bare = PRIVATE.matcher(text);
    if (bare.matches()) {
      return parts("postgresql://" + Postgres.USER + "@" + text + "/" + Postgres.DATABASE);
    }
    Matcher url = URL.matcher(text);
    if (!url.matches()) {
      throw malformed();
    }
    var parts = new HashMap<String, String>();
    for (String name : PARTS) {
      String value = url.group(name);
      if (value != null && !value.isEmpty()) {
        parts.put(name, decode(value));
      }
    }
    String query = url.group("query");
    for (String parameter : query == null || query.isEmpty() ? new String[0] : query.split("&")) {
      String[] pair = parameter.split("=", 2);
      if (pair.length < 2 || !pair[0].matches("\\w+")) {
        throw malformed();
      }
      parts.put(pair[0], decode(pair[1]));
    }
    return parts;
  }

  private static String decode(String text) {
    try {
      return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException _) {
      throw malformed();
    }
  }

  private static IllegalStateException malformed() {
    return new IllegalStateException(
        "POSTGRES must be host:port or postgresql://user:password@host:port/database, "
            + "with any /, ? or % in the password percent-encoded");
  }
}
