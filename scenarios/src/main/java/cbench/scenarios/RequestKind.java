package cbench.scenarios;

import cbench.api.Step;
import java.util.List;

/** One kind of request, drawn in proportion to its positive {@code weight}. */
public record RequestKind(String name, double weight, List<StepSpec> steps) {

  /** Whether any of its steps, at any depth, is of that kind. */
  public boolean uses(Step.Kind kind) {
    return steps.stream().anyMatch(step -> step.uses(kind));
  }
}
