package cbench.scenarios;

import cbench.api.Step;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/** Averages over a mix of requests, as far as the scenario alone tells them. */
final class Workload {
  private Workload() {}

  static double cpuNanos(List<RequestKind> requests) {
    return mean(requests, request -> cpuNanosOf(request.steps()));
  }

  /** No server answers sooner than this on average. */
  static double floorNanos(List<RequestKind> requests) {
    return mean(requests, request -> request.steps().stream().mapToDouble(Workload::floor).sum());
  }

  static double share(List<RequestKind> requests, String name) {
    return mean(requests, request -> request.name().equals(name) ? 1 : 0);
  }

  private static double mean(List<RequestKind> requests, ToDoubleFunction<RequestKind> value) {
    double sum = 0;
    double weights = 0;
    for (RequestKind request : requests) {
      sum += request.weight() * value.applyAsDouble(request);
      weights += request.weight();
    }
    return sum / weights;
  }

  private static double cpuNanosOf(List<StepSpec> steps) {
    double nanos = 0;
    for (StepSpec step : steps) {
      nanos += step.kind() == Step.Kind.CPU ? step.amount().mean() : cpuNanosOf(step.steps());
    }
    return nanos;
  }

  private static double floor(StepSpec step) {
    if (!step.kind().isGroup()) {
      return StepSpec.isSized(step.kind()) ? 0 : step.amount().mean();
    }
    DoubleStream parts = step.steps().stream().mapToDouble(Workload::floor);
    return step.kind() == Step.Kind.PARALLEL ? parts.max().orElse(0) : parts.sum();
  }
}
