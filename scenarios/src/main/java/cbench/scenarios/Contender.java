package cbench.scenarios;

import cbench.results.ContenderInfo;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A server that is measured: one of cbench's models, a command to start, or the address of one that
 * is running.
 */
public sealed interface Contender {
  /** Returns a name that is unique in its variant, such as {@code pool[threads=8]}. */
  String name();

  /** Returns the name without the swept values, such as {@code pool}. */
  default String family() {
    return name();
  }

  /** Returns what results call its kind: a model's name, "command" or "url". */
  String model();

  /** Returns the model's options that the scenario gives, normalised. */
  default Map<String, String> options() {
    return Map.of();
  }

  /** Returns the options that differ within its family. */
  default Map<String, String> swept() {
    return Map.of();
  }

  /** Returns the user's own JVM flags. */
  default List<String> jvm() {
    return List.of();
  }

  /** Returns a JDK's home, or null for the one that runs cbench. */
  default @Nullable String java() {
    return null;
  }

  /** Returns the same contender under another name, in a family of its own. */
  default Contender renamed(String other) {
    return switch (this) {
      case OfModel model -> model.withName(other).withFamily(other).withSwept(Map.of());
      case Command c ->
          new Command(other, c.command, c.build, c.before, c.env, c.ready, c.jvm, c.java);
      case Url url -> new Url(other, url.url, url.https);
    };
  }

  /** A model with its options. A sweep is already expanded into one contender for each value. */
  @RecordBuilder
  record OfModel(
      String name,
      String family,
      String model,
      Map<String, String> options,
      Map<String, String> swept,
      List<String> jvm,
      @Nullable String java)
      implements ContenderOfModelBuilder.With, Contender {}

  /**
   * A user's own server, which cbench starts for each trial.
   *
   * @param command the words that start it. They and {@code env} still contain <code>${port}</code>
   *     .
   * @param build a command that runs once before anything is measured, or an empty list
   * @param before a command that runs before each trial, or an empty list
   * @param ready a path that answers 200 once the server is ready
   */
  record Command(
      String name,
      List<String> command,
      List<String> build,
      List<String> before,
      Map<String, String> env,
      @Nullable String ready,
      List<String> jvm,
      @Nullable String java)
      implements Contender {
    @Override
    public String model() {
      return ContenderInfo.COMMAND;
    }
  }

  /** A server that is already running. {@code https} is null if no TLS key is given. */
  record Url(String name, String url, @Nullable Https https) implements Contender {
    @Override
    public String model() {
      return ContenderInfo.URL;
    }
  }

  /**
   * How to open connections to an {@code https} URL. Files are relative to the scenario's folder.
   *
   * @param origin where the contender was written, for errors about its files
   */
  record Https(
      String origin,
      @Nullable String cacert,
      @Nullable String cert,
      @Nullable String key,
      @Nullable String sni) {}
}
