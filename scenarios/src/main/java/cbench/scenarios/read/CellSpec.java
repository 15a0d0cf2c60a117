package cbench.scenarios.read;

import cbench.results.Load;
import cbench.scenarios.BackendSpec;
import cbench.scenarios.Contender;
import cbench.scenarios.Variant;
import cbench.scenarios.Workload;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One contender at one load point of one variant, which each round measures once. */
record CellSpec(Variant variant, Workload workload, Contender contender, Load point) {
  boolean isSearch() {
    return point instanceof Load.CapacitySearch;
  }

  boolean hasBurstOrStall() {
    return point instanceof Load.Phases
        || variant.dependencies().backends().stream()
            .map(BackendSpec::stall)
            .anyMatch(stall -> stall != null && variant.load().meets(point, stall));
  }

  String loadLabel() {
    return LoadReader.label(point);
  }

  /** Returns the most requests of a kind (null for all) in one round, by default on one core. */
  double requests(@Nullable String kind) {
    int cores = Objects.requireNonNullElse(variant.serverCores(), 1);
    double seconds = variant.load().duration().toNanos() / 1e9;
    double cycleNanos = workload.floorNanos() + variant.load().think().mean();
    double all =
        switch (point.onCores(cores)) {
          case Load.Rate rate -> rate.rps() * seconds;
          case Load.Users users ->
              Math.min(cores / workload.cpuNanos(), users.count() / cycleNanos) * 1e9 * seconds;
          case Load.Phases phases ->
              phases.phases().stream().mapToDouble(p -> p.rate() * p.seconds()).sum();
          // The search chooses how long its probes are.
          case Load.CapacitySearch _ -> Double.POSITIVE_INFINITY;
        };
    return kind == null ? all : all * workload.share(kind);
  }
}
