package cbench.scenarios;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A server that is not a model: a command to start, or the address of one that is running.
 *
 * @param command empty for a {@code url}; <code>${port}</code> is left in it, as in {@code env}
 * @param build run once, before anything is measured; empty for none
 * @param before run before each trial; empty for none
 * @param ready a path that answers 200 once the server is ready
 * @param https null unless a {@code url} has keys for TLS
 */
public record Outside(
    List<String> command,
    List<String> build,
    List<String> before,
    Map<String, String> env,
    @Nullable String ready,
    @Nullable String url,
    @Nullable Https https) {

  /**
   * How to open connections to an {@code https} URL. Files are relative to the scenario's folder.
   *
   * @param origin where the contender was written, for errors about its files
   */
  public record Https(
      String origin,
      @Nullable String cacert,
      @Nullable String cert,
      @Nullable String key,
      @Nullable String sni) {}
}
