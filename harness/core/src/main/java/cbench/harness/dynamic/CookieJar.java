package cbench.harness.dynamic;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.eclipse.jetty.http.HttpCookie;
import org.eclipse.jetty.http.SetCookieParser;
import org.jspecify.annotations.Nullable;

/**
 * The cookies of one pass through a flow. It ignores Domain and Secure: all requests go to one
 * server, which is usually reached by another name than in production, and without its TLS proxy.
 */
final class CookieJar {
  private static final SetCookieParser PARSER = SetCookieParser.newInstance();

  private record Key(String name, String path) {}

  private final Map<Key, String> values = new LinkedHashMap<>();

  /**
   * Takes a Set-Cookie header from the response to {@code target}, which is a path with its query.
   */
  void set(String header, String target) {
    HttpCookie cookie = PARSER.parse(header);
    if (cookie == null) {
      return;
    }
    String path = cookie.getPath();
    if (path == null || !path.startsWith("/")) {
      String asked = path(target);
      path = asked.substring(0, Math.max(1, asked.lastIndexOf('/')));
    }
    var key = new Key(cookie.getName(), path);
    values.remove(key);
    if (!cookie.isExpired()) {
      // The parser would take the quotes off a value, and the server expects them back.
      values.put(key, header.split(";", 2)[0].split("=", 2)[1].strip());
    }
  }

  /** Returns the value that a cookie of this name was last given, or null if there is none. */
  @Nullable String value(String name) {
    return values.entrySet().stream()
        .filter(cookie -> cookie.getKey().name.equals(name))
        .map(Map.Entry::getValue)
        .reduce((_, later) -> later)
        .orElse(null);
  }

  /** Returns the cookies that go to {@code target}, those with the longest paths first. */
  String header(String target) {
    String asked = path(target) + "/";
    return values.entrySet().stream()
        .filter(
            c ->
                asked.startsWith(
                    c.getKey().path.endsWith("/") ? c.getKey().path : c.getKey().path + "/"))
        .sorted(Comparator.comparingInt(cookie -> -cookie.getKey().path.length()))
        .map(cookie -> cookie.getKey().name + "=" + cookie.getValue())
        .collect(joining("; "));
  }

  private static String path(String target) {
    int query = target.indexOf('?');
    return query < 0 ? target : target.substring(0, query);
  }
}
