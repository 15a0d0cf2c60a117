package cbench.scenarios;

import cbench.results.ContenderInfo;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A server that is measured: one of cbench's models, a command to start, or the address of one that
 * is running.
 */
public sealed interface Contender {
  /** The names by which commands ask for the database. */
  List<String> POSTGRES = List.of("postgres", "postgres.port");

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
      case Command command -> command.withName(other);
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
   * @param command the words that start it. They and the other texts still contain <code>${port}
   *     </code>, <code>${postgres}</code> and the services' ports.
   * @param build a command that runs once before anything is measured, or an empty list
   * @param before a command that runs before each trial, or an empty list
   * @param after a command that runs after each trial, or an empty list
   * @param ready a path that answers 200 once the server is ready
   */
  @RecordBuilder
  @RecordBuilder.Options(buildMethodName = "create")
  record Command(
      String name,
      List<String> command,
      List<String> build,
      List<String> before,
      List<String> after,
      List<Service> services,
      Map<String, String> env,
      @Nullable String ready,
      List<String> jvm,
      @Nullable String java)
      implements ContenderCommandBuilder.With, Contender {
    @Override
    public String model() {
      return ContenderInfo.COMMAND;
    }

    /** Returns the words of all its commands and the values of their variables. */
    public Stream<String> texts() {
      return Stream.concat(
              Stream.of(command, build, before, after, env.values()),
              services.stream()
                  .flatMap(service -> Stream.of(service.command, service.env.values())))
          .flatMap(Collection::stream);
    }

    /** Whether one of its texts contains <code>${name}</code>. */
    public boolean uses(String name) {
      return texts().anyMatch(text -> text.contains("${" + name + "}"));
    }

    public boolean usesPostgres() {
      return POSTGRES.stream().anyMatch(this::uses);
    }
  }

  /** A program that is started before a command's server, and stopped after it. */
  record Service(
      String name, List<String> command, Map<String, String> env, @Nullable String ready) {
    /** Returns the name by which commands ask for its port. */
    public String portName() {
      return name + ".port";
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
