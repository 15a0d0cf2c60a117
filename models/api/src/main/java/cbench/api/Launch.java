package cbench.api;

import java.util.List;
import java.util.Map;

/**
 * How to start a model's server, and what must run beside it.
 *
 * @param module the folder of the module whose classpath the server runs on
 * @param services programs to start first, off the server's cores
 * @param deferred whether the server answers 202 at once and accounts for the work at {@code /jobs}
 * @param limits the settings that could silently cap this server, for the report
 */
public record Launch(
    String module,
    String mainClass,
    List<String> jvmFlags,
    List<Service> services,
    boolean deferred,
    Map<String, String> limits) {

  /** A model that runs on the shared runtime and needs nothing else. */
  public static final Launch DEFAULT =
      new Launch(
          "models/builtin", "cbench.runtime.ServerMain", List.of(), List.of(), false, Map.of());

  /**
   * A private instance of an installed program, started in an empty folder.
   *
   * @param variable the environment variable in which the server finds its {@code host:port}
   * @param command in which {@code ${port}} stands for the loopback port to listen on
   * @param install how to get the program
   */
  public record Service(String variable, List<String> command, String install) {}
}
