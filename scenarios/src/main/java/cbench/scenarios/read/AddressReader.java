package cbench.scenarios.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import cbench.scenarios.yaml.Scalar;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads paths and URLs. A URL may hold a password, so only one that has none is quoted back. */
final class AddressReader {
  private static final Pattern UNSAFE =
      Pattern.compile("%(?!\\p{XDigit}{2})|[^\\w%.~!$&'()*+,;=:@/?-]");
  private static final Pattern WEB = Pattern.compile("(?is)(https?)://([^/]*)(.*)");
  private static final Pattern POSTGRES =
      Pattern.compile("(?is)(?:jdbc:postgresql|postgresql|postgres)://(.*)");
  private static final int MAX_PORT = 65_535;

  private AddressReader() {}

  /** A path with its query, as it goes on the wire. What is already encoded stays as it is. */
  static String path(Scalar text) {
    if (!text.line().startsWith("/")) {
      throw text.error(text.shown() + " is not a path; start it with /, as in /items?page=2");
    }
    return encode(text.line());
  }

  /** Without a slash at the end, so that a request's path can follow it. */
  static URI url(Scalar text) {
    if (text.line().matches("([^/]*//)?[^/]*@.*")) {
      throw text.error("leave the user and password out; send an Authorization header instead");
    }
    Matcher parts = WEB.matcher(text.line());
    String form = text.shown() + " is not a URL such as http://127.0.0.1:8080 or https://host/base";
    if (!parts.matches()) {
      throw text.error(form);
    }
    if (text.line().contains("?") || text.line().contains("#")) {
      throw text.error("a 'url' ends before any ? or #; put the query in the request's 'path'");
    }
    String base = encode(parts.group(3)).replaceFirst("(?<!/)/++$", "");
    return server(parts.group(1).toLowerCase(Locale.ROOT) + "://" + parts.group(2) + base)
        .orElseThrow(() -> text.error(form));
  }

  /** Null for a private server. */
  static @Nullable String postgres(Scalar text) {
    if (text.line().equalsIgnoreCase("private")) {
      return null;
    }
    Matcher parts = POSTGRES.matcher(text.line());
    Optional<URI> url =
        parts.matches() ? server("postgresql://" + parts.group(1)) : Optional.empty();
    return url.orElseThrow(
            () ->
                text.error(
                    "give 'private' or postgresql://USER:PASSWORD@HOST:PORT/DATABASE,"
                        + " with special characters percent-encoded"))
        .toString();
  }

  private static Optional<URI> server(String text) {
    try {
      return Optional.of(new URI(text))
          .filter(url -> url.getHost() != null && url.getRawFragment() == null)
          .filter(url -> url.getPort() != 0 && url.getPort() <= MAX_PORT);
    } catch (URISyntaxException _) {
      return Optional.empty();
    }
  }

  private static String encode(String path) {
    HexFormat hex = HexFormat.of().withPrefix("%").withUpperCase();
    return UNSAFE.matcher(path).replaceAll(c -> hex.formatHex(c.group().getBytes(UTF_8)));
  }
}
