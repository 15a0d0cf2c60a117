package cbench.scenarios.read;

import cbench.scenarios.Place;
import cbench.scenarios.yaml.Scalar;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads paths and URLs. A URL may hold a password, so only one that has none is quoted back. */
final class AddressReader {
  static final String NOT_A_PATH = "is not a path; start it with /, as in /items?page=2";

  private static final Pattern WEB = Pattern.compile("(?is)(https?)://([^/]*)(.*)");
  private static final Pattern POSTGRES =
      Pattern.compile("(?is)(?:jdbc:postgresql|postgresql|postgres)://(.*)");
  private static final int MAX_PORT = 65_535;

  private AddressReader() {}

  /** Returns a path with its query, percent-encoded. What is already encoded stays as it is. */
  static String path(Scalar scalar) {
    String path = scalar.line();
    scalar.refuseValueIf(!path.startsWith("/"), NOT_A_PATH);
    return Place.encodeUnsafe(path);
  }

  /** Returns the URL without a slash at its end, so that a request's path can follow it. */
  static URI url(Scalar scalar) {
    String url = scalar.line();
    boolean hasUser = url.matches("([^/]*//)?[^/]*@.*");
    scalar.refuseIf(
        hasUser, "leave the user and password out; send an Authorization header instead");
    Matcher parts = WEB.matcher(url);
    String form =
        scalar.shown() + " is not a URL such as http://127.0.0.1:8080 or https://host/base";
    scalar.refuseIf(!parts.matches(), form);
    boolean query = url.contains("?") || url.contains("#");
    scalar.refuseIf(query, "a 'url' ends before any ? or #; put the query in the request's 'path'");
    String base = Place.encodeUnsafe(parts.group(3)).replaceFirst("(?<!/)/++$", "");
    return server(parts.group(1).toLowerCase(Locale.ROOT) + "://" + parts.group(2) + base)
        .orElseThrow(() -> scalar.error(form));
  }

  /** Returns the URL of a database, or null for a private server. */
  static @Nullable String postgres(Scalar scalar) {
    if (scalar.line().equalsIgnoreCase("private")) {
      return null;
    }
    Matcher parts = POSTGRES.matcher(scalar.line());
    Optional<URI> url =
        parts.matches() ? server("postgresql://" + parts.group(1)) : Optional.empty();
    scalar.refuseIf(
        url.isEmpty(),
        "give 'private' or postgresql://USER:PASSWORD@HOST:PORT/DATABASE,"
            + " with special characters percent-encoded");
    return url.orElseThrow().toString();
  }

  private static Optional<URI> server(String address) {
    try {
      return Optional.of(new URI(address))
          .filter(url -> url.getHost() != null && url.getRawFragment() == null)
          .filter(url -> url.getPort() != 0 && url.getPort() <= MAX_PORT);
    } catch (URISyntaxException _) {
      return Optional.empty();
    }
  }
}
