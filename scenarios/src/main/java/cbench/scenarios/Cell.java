package cbench.scenarios;

import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One contender at one load point of one variant: what a round measures once. */
record Cell(Variant variant, Workload workload, Contender contender, LoadPoint point) {
  boolean isSearch() {
    return point.kind() == LoadPoint.Kind.CAPACITY;
  }

  /** Whether it has something to recover from. */
  boolean isDisturbed() {
    return point.kind() == LoadPoint.Kind.PHASES
        || variant.dependencies().backends().stream()
            .map(BackendSpec::stall)
            .anyMatch(stall -> stall != null && variant.load().meets(point, stall));
  }

  /** The most requests that one round can hold, taking one core where the scenario names none. */
  double requests(@Nullable String kind) {
    double share = kind == null ? 1 : workload.share(kind);
    return share * requests(point, variant.load().duration());
  }

  private double requests(LoadPoint at, Duration window) {
    int cores = Objects.requireNonNullElse(variant.serverCores(), 1);
    double seconds = window.toNanos() / 1e9;
    double cpuLimit = cores * 1e9 / workload.cpuNanos();
    double cycleNanos = workload.floorNanos() + variant.load().think().mean();
    return switch (at.kind()) {
      case RATE -> at.value() * seconds;
      case PERCENT -> at.value() / 100 * cpuLimit * seconds;
      case USERS, USERS_PER_CORE ->
          Math.min(cpuLimit, at.users(cores) * 1e9 / cycleNanos) * seconds;
      case PHASES ->
          variant.load().phases().stream().mapToDouble(p -> requests(p.rate(), p.duration())).sum();
      // The search chooses how long its probes are.
      case CAPACITY -> Double.POSITIVE_INFINITY;
    };
  }
}
