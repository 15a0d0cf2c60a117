package cbench.harness.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import cbench.harness.BadUsage;
import java.net.URI;
import java.net.URLDecoder;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The user, host and port of a URL. {@link URI} gives none of these for a host with an underscore,
 * which containers often have.
 *
 * @param user the user and password, decoded; null if the URL has none
 * @param host in brackets if it is an IPv6 address
 * @param port -1 if the URL has none
 */
public record Authority(@Nullable String user, String host, int port) {
  private static final Pattern FORM =
      Pattern.compile("(?:(.*)@)?([\\w.-]+|\\[.+])(?::(\\d{1,5})?)?");

  /** Throws {@link BadUsage} without quoting the URL, which may hold secrets. */
  public static Authority of(URI url) {
    Matcher parts = FORM.matcher(Objects.requireNonNullElse(url.getRawAuthority(), ""));
    boolean matches = parts.matches();
    int port = matches && parts.group(3) != null ? Integer.parseInt(parts.group(3)) : -1;
    if (!matches || port > 65_535) {
      throw new BadUsage("the URL needs a valid host and port");
    }
    String user = parts.group(1);
    return new Authority(
        user == null ? null : URLDecoder.decode(user.replace("+", "%2B"), UTF_8),
        parts.group(2),
        port);
  }
}
