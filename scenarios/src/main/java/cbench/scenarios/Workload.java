package cbench.scenarios;

import cbench.api.Step;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Averages over a mix of requests, as far as the scenario alone tells them. */
final class Workload {
  private final List<RequestKind> requests;
  private final double cpuNanos;
  private final double floorNanos;
  private final Optional<String> unknownCpu;

  Workload(List<RequestKind> requests) {
    this.requests = requests;
    this.cpuNanos = mean(request -> cpuNanosOf(request.steps()));
    this.floorNanos = mean(request -> floor(whole(request), Distribution::mean));
    this.unknownCpu =
        requests.getFirst().http() != null
            ? Optional.of("the CPU time of an 'http' request is unknown")
            : Stream.of(Step.Kind.SQL, Step.Kind.CALL)
                .filter(kind -> requests.stream().anyMatch(request -> request.uses(kind)))
                .findFirst()
                .map(kind -> "the CPU time of a '" + kind.key() + "' step is unknown");
  }

  double cpuNanos() {
    return cpuNanos;
  }

  /** No server answers sooner than this on average. */
  double floorNanos() {
    return floorNanos;
  }

  /** Why the CPU time of a request is unknown, if it is. */
  Optional<String> unknownCpu() {
    return unknownCpu;
  }

  /** At least this share of the requests takes {@code nanos} or longer on any server. */
  double lateShare(double nanos) {
    return mean(request -> shareFrom(whole(request), nanos));
  }

  /** The share of the requests that meet an injected error. */
  double failingShare(List<BackendSpec> backends) {
    IntToDoubleFunction succeeds = index -> 1 - backends.get(index).errors();
    return mean(request -> 1 - request.backends().mapToDouble(succeeds).reduce(1, (a, b) -> a * b));
  }

  double share(String name) {
    return mean(request -> request.name().equals(name) ? 1 : 0);
  }

  private double mean(ToDoubleFunction<RequestKind> value) {
    double sum = 0;
    double weights = 0;
    for (RequestKind request : requests) {
      sum += request.weight() * value.applyAsDouble(request);
      weights += request.weight();
    }
    return sum / weights;
  }

  private static StepSpec whole(RequestKind request) {
    return new StepSpec(Step.Kind.SEQUENCE, Distribution.ZERO, request.steps());
  }

  private static double cpuNanosOf(List<StepSpec> steps) {
    double nanos = 0;
    for (StepSpec step : steps) {
      nanos += step.kind() == Step.Kind.CPU ? step.amount().mean() : cpuNanosOf(step.steps());
    }
    return nanos;
  }

  /** A lower bound: it lets one step vary, and holds the others at their least. */
  private static double shareFrom(StepSpec step, double nanos) {
    if (!step.kind().isGroup()) {
      return time(step).shareFrom(nanos);
    }
    double least = floor(step, Distribution::least);
    double share = 0;
    for (StepSpec part : step.steps()) {
      double others =
          step.kind() == Step.Kind.PARALLEL ? 0 : least - floor(part, Distribution::least);
      share = Math.max(share, shareFrom(part, nanos - others));
    }
    return share;
  }

  private static Distribution time(StepSpec leaf) {
    return StepSpec.isSized(leaf.kind()) ? Distribution.ZERO : leaf.amount();
  }

  private static double floor(StepSpec step, ToDoubleFunction<Distribution> typical) {
    if (!step.kind().isGroup()) {
      return typical.applyAsDouble(time(step));
    }
    DoubleStream parts = step.steps().stream().mapToDouble(part -> floor(part, typical));
    return step.kind() == Step.Kind.PARALLEL ? parts.max().orElse(0) : parts.sum();
  }
}
