package cbench.scenarios;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A request that is sent as it is.
 *
 * @param path with its query; ASCII, and already percent-encoded
 * @param status the one that counts as an answer; null for any below 400
 * @param shownPath the path as reports show it, with nothing private in it
 */
public record Http(
    String method,
    String path,
    Map<String, String> headers,
    @Nullable String body,
    @Nullable Integer status,
    String shownPath) {

  /** A request whose path holds nothing from the environment. */
  public Http(
      String method,
      String path,
      Map<String, String> headers,
      @Nullable String body,
      @Nullable Integer status) {
    this(method, path, headers, body, status, Harmless.path(path));
  }
}
