package cbench.scenarios;

import cbench.api.Step;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One kind of request, drawn in proportion to its positive {@code weight}. Either all requests of a
 * variant have {@code http}, or none has.
 */
public record RequestKind(String name, double weight, List<StepSpec> steps, @Nullable Http http) {
  public RequestKind(String name, double weight, List<StepSpec> steps) {
    this(name, weight, steps, null);
  }

  /** Returns every step, both the groups and their members. */
  public Stream<StepSpec> allSteps() {
    return steps.stream().flatMap(StepSpec::flattened);
  }

  public boolean uses(Step.Kind kind) {
    return allSteps().anyMatch(step -> step.kind() == kind);
  }

  /** Returns the index of the backend of each call that the request makes. */
  IntStream backends() {
    return allSteps()
        .filter(step -> step.value() == StepSpec.Value.BACKEND_NANOSECONDS)
        .mapToInt(StepSpec::index);
  }
}
