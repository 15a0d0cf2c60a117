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
 * What every model does, whatever its options, seen only through its socket. An empty subclass runs
 * it over each model that {@link java.util.ServiceLoader} finds, or over those named in the system
 * property {@code cbench.model}.
 */
@ParameterizedClass(name = "{0}")
@MethodSource("answeringWhenDone")
public abstract class Contract implements HttpTerms, StepTerms, BackendTerms, SqlTerms, CallTerms {
  private static @Nullable Server running;

  /** Declared so that JUnit passes it to {@link #start}. */
  @Parameter @Nullable Setup declared;

  static Stream<Setup> answeringWhenDone() {
    return Setup.everyOptionValue().filter(setup -> !setup.launch().deferred());
  }

  @BeforeParameterizedClassInvocation
  static void start(Setup setup) throws Exception {
    running = null;
    boolean queries = setup.supports(Step.Kind.SQL) && Database.isInstalled();
    var environment = new HashMap<>(CallTerms.ENVIRONMENT);
    if (queries) {
      environment.putAll(Database.shared().environment());
    }
    running = new Server(setup, environment);
    if (queries) {
      assertThat(Database.shared().clients()).as("connections opened beforehand").isPositive();
    }
  }

  @AfterParameterizedClassInvocation
  static void exitsWhenToldTo() throws Exception {
    if (running == null) {
      return;
    }
    try (Server ending = running) {
      if (ending.setup.isScript()) {
        ending.process.toHandle().destroy();
        ending.awaitExit();
        return;
      }
      List<ProcessHandle> workers = ending.process.descendants().toList();
      ending.process.getOutputStream().close();
      assertThat(ending.awaitExit()).as(ending.log()).isZero();
      assertThat(workers).noneMatch(ProcessHandle::isAlive);
      assertThat(ending.folder).isDirectoryNotContaining("glob:**/scratch-*");
      assertThat(ending.log()).doesNotContain("fatal");
    }
  }

  @Test
  final void eachResourceIsSizedByTheOptionThatItNames() {
    Options options = server().setup.options();
    for (Resource resource : server().setup.model().resources(options)) {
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
