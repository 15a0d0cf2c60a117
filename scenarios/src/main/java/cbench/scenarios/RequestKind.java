package cbench.scenarios;

import java.util.List;

/** One kind of request, drawn in proportion to its positive {@code weight}. */
public record RequestKind(String name, double weight, List<StepSpec> steps) {}
