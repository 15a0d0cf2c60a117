package cbench.harness.plan;

import static java.util.stream.Collectors.joining;

import cbench.api.Launch;
import cbench.api.Script;
import cbench.harness.Installation;
import cbench.scenarios.BackendSpec;
import cbench.scenarios.Contender;
import cbench.scenarios.Dependencies;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Builds the command line and the environment of a contender's server. */
public final class ServerCommand {
  private static final List<String> COMMON =
      List.of("-XX:-UsePerfData", "--enable-native-access=ALL-UNNAMED");

  private static final int SLOW_SEND_BUFFER = 16 * 1024;

  private ServerCommand() {}

  static List<String> flags(JvmSizing sizing, Launch launch, List<String> own) {
    return Stream.of(sizing.flagsBeside(own), COMMON, launch.jvmFlags(), own)
        .flatMap(List::stream)
        .toList();
  }

  /** Returns the command. {@code java} and {@code classpaths} give paths on the server's host. */
  public static Script script(
      Contender contender,
      ServerSetup setup,
      CodeOrigin origin,
      String java,
      UnaryOperator<String> classpaths) {
    Launch launch = setup.launch();
    if (launch.script() != null) {
      return launch.script();
    }
    String own =
        origin.checkout() == null
            ? classpaths.apply(launch.module())
            : Installation.built(origin.checkout(), launch.module()) + "/*";
    var command = new ArrayList<String>();
    command.add(java);
    command.addAll(setup.jvmFlags());
    command.add("-cp");
    command.add(
        Stream.concat(Stream.of(own), origin.plugins().stream().map(Path::toString))
            .collect(joining(File.pathSeparator)));
    command.addAll(List.of(launch.mainClass(), contender.model(), "" + setup.options().cores()));
    setup.options().values().forEach((name, value) -> command.add(name + "=" + value));
    return new Script(command, Map.of(), List.of());
  }

  /** Returns a command's own variables, and those that pass on its {@code java} and {@code jvm}. */
  public static Map<String, String> environment(Contender contender, String java) {
    if (!(contender instanceof Contender.Command command)) {
      return Map.of();
    }
    var environment = new HashMap<>(command.env());
    if (contender.java() != null) {
      Path bin = Path.of(java).resolveSibling("");
      environment.put("JAVA_HOME", bin.resolve("..").normalize().toString());
      environment.put(
          "PATH",
          bin
              + File.pathSeparator
              + environment.getOrDefault("PATH", System.getenv().getOrDefault("PATH", "")));
    }
    for (String flag : contender.jvm()) {
      environment.merge(
          "JAVA_TOOL_OPTIONS",
          flag.matches("[^\\s'\"]*") ? flag : "'" + flag.replace("'", "'\"'\"'") + "'",
          (a, b) -> a + " " + b);
    }
    return environment;
  }

  /**
   * Returns the step protocol's variables, such as the statements that a request names by number.
   */
  public static Map<String, String> environment(PlannedContender planned) {
    Dependencies dependencies = planned.dependencies();
    var environment = new HashMap<String, String>();
    if (planned.requests().stream().anyMatch(kind -> kind.readRate() > 0)) {
      environment.put("SEND_BUFFER", "" + SLOW_SEND_BUFFER);
    }
    for (int i = 0; i < dependencies.statements().size(); i++) {
      environment.put("CBENCH_SQL_" + i, dependencies.statements().get(i));
      environment.put("POSTGRES_POOL", "" + ServerSetup.pool(dependencies));
    }
    BackendSpec database = dependencies.backends().getFirst();
    if (database.poolTimeoutNanos() != null) {
      environment.put("POSTGRES_POOL_TIMEOUT", "" + database.poolTimeoutNanos() / 1000);
    }
    if (database.timeoutNanos() != null) {
      environment.put("POSTGRES_TIMEOUT", "" + database.timeoutNanos() / 1000);
    }
    for (int i = 0; i < dependencies.calls().size(); i++) {
      environment.put("CBENCH_CALL_" + i, dependencies.calls().get(i));
    }
    if (dependencies.postgres() != null) {
      environment.put("POSTGRES", dependencies.postgres());
    }
    return environment;
  }
}
