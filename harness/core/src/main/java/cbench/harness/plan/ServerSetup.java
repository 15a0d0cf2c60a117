package cbench.harness.plan;

import cbench.api.Launch;
import cbench.api.Model;
import cbench.api.Options;
import cbench.api.Resource;
import cbench.api.Script;
import cbench.harness.BadUsage;
import cbench.scenarios.BackendSpec;
import cbench.scenarios.Contender;
import cbench.scenarios.Dependencies;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * How a contender's server is started, whether it is a model or an outside one.
 *
 * @param summary its mechanism in one sentence
 * @param launch a script without a command if the contender is a {@code url}
 * @param jvmFlags the common ones, the model's and the user's, in that order
 */
@RecordBuilder
public record ServerSetup(
    String summary, Options options, Launch launch, List<String> jvmFlags, List<Resource> resources)
    implements ServerSetupBuilder.With {
  /** This is HikariCP's default, and applies if the scenario sets no limit. */
  private static final int USUAL_POOL = 10;

  /** Returns the set-up of a contender that is compared with no other. */
  public static ServerSetup of(Contender contender, ModelRegistry models, int cores) {
    return of(contender, models, cores, JvmSizing.of(List.of(contender), List.of(), models));
  }

  static ServerSetup of(Contender contender, ModelRegistry models, int cores, JvmSizing sizing) {
    return switch (contender) {
      case Contender.OfModel model -> ofModel(model, models, cores, sizing);
      case Contender.Command command ->
          outside(
              "An outside server, started by a command.", command.command(), command.jvm(), cores);
      case Contender.Url _ ->
          outside("An outside server that was already running.", List.of(), List.of(), cores);
    };
  }

  private static ServerSetup outside(
      String summary, List<String> command, List<String> jvm, int cores) {
    return new ServerSetup(
        summary,
        new Options(Map.of(), cores),
        Launch.of(new Script(command, Map.of(), List.of())),
        jvm,
        List.of());
  }

  private static ServerSetup ofModel(
      Contender.OfModel contender, ModelRegistry models, int cores, JvmSizing sizing) {
    Model model = models.named(contender.model());
    Options options = Options.of(model.describe(), contender.options(), cores);
    Launch launch = launch(contender, model, options);
    if (launch.script() != null && (contender.java() != null || !contender.jvm().isEmpty())) {
      throw new BadUsage(
          contender.name() + " does not run on a JVM, so 'java' and 'jvm' would do nothing");
    }
    return new ServerSetup(
        model.describe().summary(),
        options,
        launch,
        launch.script() == null
            ? ServerCommand.flags(sizing, launch, contender.jvm())
            : contender.jvm(),
        model.resources(options));
  }

  static Launch launch(Contender contender, Model model, Options options) {
    try {
      return model.launch(options);
    } catch (IllegalArgumentException e) {
      throw new BadUsage(contender.name() + ": " + e.getMessage());
    }
  }

  /** Whether it runs cbench's own CPU step, and so needs no calibration of its own. */
  public boolean isJvmModel() {
    return launch.script() == null;
  }

  /** Whether an option may be the address of something that was running already. */
  public boolean namesAHost() {
    return options.values().values().stream().anyMatch(ServerSetup::mayBeAddress);
  }

  /** A plug-in's option of any type can hold an address, so this goes by the colon. */
  public static boolean mayBeAddress(String value) {
    return value.contains(":");
  }

  static int pool(Dependencies dependencies) {
    BackendSpec backend = dependencies.backends().getFirst();
    return backend.pool() != null
        ? backend.pool()
        : Objects.requireNonNullElse(backend.connections(), USUAL_POOL);
  }
}
