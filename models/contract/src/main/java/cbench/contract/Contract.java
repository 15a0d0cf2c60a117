package cbench.contract;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import cbench.api.Options;
import cbench.api.Resource;
import cbench.api.Step;
import java.util.HashMap;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Checks what every model must do, whatever its options, through its socket alone. An empty
 * subclass runs it on each model that {@link java.util.ServiceLoader} finds, or on those named in
 * the system property {@code cbench.model}.
 */
@ParameterizedClass(name = "{0}")
@MethodSource("answeringWhenDone")
public abstract class Contract
    implements HttpContract, StepContract, BackendContract, SqlContract, CallContract {
  private static @Nullable Server running;

  /** JUnit passes the parameter to {@link #start} only if a field declares it. */
  @Parameter @Nullable ModelConfig parameter;

  static Stream<ModelConfig> answeringWhenDone() {
    return ModelConfig.everyOptionValue().filter(config -> !config.launch().deferred());
  }

  @BeforeParameterizedClassInvocation
  static void start(ModelConfig config) throws Exception {
    running = null;
    boolean queries = config.supports(Step.Kind.SQL) && Database.isInstalled();
    var environment = new HashMap<>(CallContract.ENVIRONMENT);
    if (queries) {
      environment.putAll(Database.shared().environment());
    }
    running = new Server(config, environment);
    if (queries) {
      assertThat(Database.shared().clients()).as("connections opened beforehand").isPositive();
    }
  }

  @AfterParameterizedClassInvocation
  static void exitsWhenToldTo() throws Exception {
    if (running == null) {
      return;
    }
    try (Server server = running) {
      if (server.config.isScript()) {
        server.process.toHandle().destroy();
        server.awaitExit();
        return;
      }
      List<ProcessHandle> workers = server.process.descendants().toList();
      server.process.getOutputStream().close();
      assertThat(server.awaitExit()).as(server.log()).isZero();
      assertThat(workers).noneMatch(ProcessHandle::isAlive);
      assertThat(server.program.folder).isDirectoryNotContaining("glob:**/scratch-*");
      assertThat(server.log()).doesNotContain("fatal");
    }
  }

  @Test
  final void eachResourceIsSizedByTheOptionThatItNames() {
    Options options = server().config.options();
    for (Resource resource : server().config.model().resources(options)) {
      if (resource.option() != null) {
        assertThat(options.values()).as("the model's options").containsKey(resource.option());
        assertThat(resource.count())
            .as(resource.name())
            .isEqualTo(options.count(resource.option()));
      }
    }
  }

  @Override
  public final Server server() {
    return requireNonNull(running);
  }
}
