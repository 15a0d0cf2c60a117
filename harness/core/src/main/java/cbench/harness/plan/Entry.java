package cbench.harness.plan;

import static java.util.stream.Collectors.joining;

import cbench.api.Launch;
import cbench.api.Options;
import cbench.scenarios.Contender;
import cbench.scenarios.RequestKind;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One contender in one variant of the scenario, with all that its trials need.
 *
 * @param jvmFlags the common ones, the model's and the user's, in that order
 * @param cpuNanos the mean of a request's CPU steps
 * @param warmup null to warm up until the compilers are quiet, for at most {@code warmupBound}
 */
public record Entry(
    Contender contender,
    Map<String, String> variables,
    String summary,
    Options options,
    Launch launch,
    List<String> jvmFlags,
    @Nullable Integer backendConnections,
    List<RequestKind> requests,
    double cpuNanos,
    List<Bound> bounds,
    List<Stage> stages,
    @Nullable Duration warmup,
    Duration warmupBound) {

  /** The name, with the variant's variables if there are any. */
  public String label() {
    return variables.isEmpty()
        ? contender.name()
        : variables.entrySet().stream()
            .map(v -> v.getKey() + "=" + v.getValue())
            .collect(joining(", ", contender.name() + " (", ")"));
  }

  /** The expected time of a trial with these stages. */
  public double seconds(List<Stage> measured) {
    double warming =
        warmup != null ? warmup.toMillis() / 1e3 : Math.min(3, warmupBound.toSeconds());
    return 0.8 + warming + measured.stream().mapToDouble(Stage::seconds).sum();
  }

  public Entry withJvmFlags(List<String> more) {
    List<String> flags = Stream.concat(jvmFlags.stream(), more.stream()).toList();
    return new Entry(
        contender,
        variables,
        summary,
        options,
        launch,
        flags,
        backendConnections,
        requests,
        cpuNanos,
        bounds,
        stages,
        warmup,
        warmupBound);
  }

  boolean is(String name, Map<String, String> values) {
    return contender.name().equals(name) && variables.equals(values);
  }
}
