package cbench.harness.plan;

import static java.util.stream.Collectors.joining;

import cbench.api.Launch;
import cbench.api.Postgres;
import cbench.api.Step;
import cbench.results.metrics.Metric;
import cbench.scenarios.Contender;
import cbench.scenarios.Dependencies;
import cbench.scenarios.RequestKind;
import cbench.scenarios.Workload;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One contender in one variant of the scenario, with all that its trials need.
 *
 * @param cpuNanos the mean CPU time of a request's steps
 * @param unknownCpu whether requests run code of unknown cost, which can't be scaled down
 * @param warmup null to warm up until the server is steady, for at most {@link #WARMUP_BOUND}
 * @param quick whether it has the warm-up of a quick run, which is too short for a JIT compiler
 * @param counters whether to read the metrics that need {@link Metric.Requirement#COUNTERS}
 */
@RecordBuilder
public record PlannedContender(
    Contender contender,
    Map<String, String> variables,
    ServerSetup setup,
    int instances,
    CodeOrigin origin,
    Dependencies dependencies,
    List<RequestKind> requests,
    double cpuNanos,
    boolean unknownCpu,
    List<PlannedResource> resources,
    List<Stage> stages,
    @Nullable Duration warmup,
    boolean quick,
    boolean counters)
    implements PlannedContenderBuilder.With {
  public static final Duration WARMUP_BOUND = Duration.ofSeconds(60);

  /** Returns the name, with the variant's variables if there are any. */
  public String label() {
    return variables.isEmpty()
        ? contender.name()
        : variables.entrySet().stream()
            .map(v -> v.getKey() + "=" + v.getValue())
            .collect(joining(", ", contender.name() + " (", ")"));
  }

  /** Returns its own resources, followed by those of a stage's load. */
  public List<PlannedResource> resourcesAt(Stage stage) {
    return Stream.concat(resources.stream(), PlannedResource.of(stage).stream()).toList();
  }

  /** Returns the cores of all its instances together. */
  public int cores() {
    return instances * setup.options().cores();
  }

  /** Whether its server is already running, and is not cbench's to start. */
  public boolean isUrl() {
    return contender instanceof Contender.Url;
  }

  /** Whether requests are known to change the server: it leaks, or is reset for each trial. */
  public boolean stateful() {

    return requests.stream().anyMatch(kind -> kind.uses(Step.Kind.LEAK))
        || (contender instanceof Contender.Command command
            && !(command.before().isEmpty() && command.after().isEmpty()));
  }

  /** Returns the programs that cbench itself provides, to be started before the server. */
  public List<Launch.Service> services() {
    boolean used =
        !dependencies.statements().isEmpty()
            || (contender instanceof Contender.Command command && command.usesPostgres());
    var services = new ArrayList<>(setup.launch().services());
    if (used && dependencies.postgres() == null) {
      services.add(Postgres.service(ServerSetup.pool(dependencies), dependencies.setup()));
    }
    return services;
  }

  /**
   * Returns the most requests in progress with which nested transactions can't deadlock the pool.
   */
  public int mostWithoutDeadlock() {
    int depth = new Workload(requests).transactionDepth();
    return depth < 2
        ? Integer.MAX_VALUE
        : Math.max(1, (ServerSetup.pool(dependencies) - 1) / (depth - 1));
  }

  /** Whether anything but the server runs for it. */
  boolean hasServices() {
    return !services().isEmpty()
        || (contender instanceof Contender.Command command && !command.services().isEmpty());
  }

  /** Returns the expected time of a trial with these stages. */
  public double seconds(List<Stage> measured) {
    // A model with a classpath of its own has a framework's worth of code to compile.
    boolean large =
        unknownCpu
            || (setup.isJvmModel() && !setup.launch().module().equals(Launch.DEFAULT.module()));
    double warming = warmup != null ? warmup.toMillis() / 1e3 : large ? 15 : 3;
    return 0.8 + warming + measured.stream().mapToDouble(Stage::seconds).sum();
  }

  public boolean is(String name, Map<String, String> values) {
    return contender.name().equals(name) && variables.equals(values);
  }
}
