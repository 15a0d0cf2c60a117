package cbench.scenarios;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A request that is sent as it is.
 *
 * @param path the path with its query, already percent-encoded as ASCII
 * @param status the status that counts as an answer, or null for any below 400
 * @param shownPath the path as reports show it, with nothing private in it
 */
public record Http(
    String method,
    String path,
    Map<String, String> headers,
    @Nullable String body,
    @Nullable Integer status,
    String shownPath) {

  /** Creates a request whose path holds nothing from the environment. */
  public Http(
      String method,
      String path,
      Map<String, String> headers,
      @Nullable String body,
      @Nullable Integer status) {
    this(method, path, headers, body, status, Harmless.path(path));
  }
}
