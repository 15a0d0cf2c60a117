package cbench.scenarios;

import cbench.api.Step;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a mix of requests demands of any server, as far as the scenario alone tells it. */
public final class Workload {
  private final List<RequestKind> requests;
  private final double cpuNanos;
  private final double floorNanos;
  private final Optional<String> unknownCpu;

  public Workload(List<RequestKind> requests) {
    this.requests = requests;
    this.cpuNanos = mean(request -> cpuNanos(whole(request)));
    this.floorNanos = mean(request -> floor(whole(request), false));
    this.unknownCpu =
        requests.getFirst().sendsHttp()
            ? Optional.of("the CPU time of an 'http' request is unknown")
            : requests.stream()
                .flatMap(RequestKind::allSteps)
                .filter(step -> step.value() == StepSpec.Value.USERS_CODE)
                .map(StepSpec::kind)
                .min(Comparator.naturalOrder())
                .map(kind -> "the CPU time of a '" + kind.key() + "' step is unknown");
  }

  /** Returns the mean CPU time of a request's steps. */
  public double cpuNanos() {
    return cpuNanos;
  }

  /** Returns the mean latency that no server can beat. */
  public double floorNanos() {
    return floorNanos;
  }

  public boolean knowsCpu() {
    return unknownCpu.isEmpty();
  }

  /** Returns why the CPU time of a request is unknown, or nothing if it is known. */
  public Optional<String> unknownCpu() {
    return unknownCpu;
  }

  /** Returns the least share of the requests that takes {@code nanos} or longer on any server. */
  public double lateShare(double nanos) {
    return mean(request -> shareFrom(whole(request), nanos));
  }

  /** Returns the share of the requests that meet an injected error. */
  public double failingShare(List<BackendSpec> backends) {
    return mean(request -> failing(whole(request), backends));
  }

  /** Returns the most calls to backends that one request can have open at once. */
  public int callsAtOnce() {
    return requests.stream().mapToInt(request -> callsAtOnce(whole(request))).max().orElse(0);
  }

  /** Returns the most real connections that one request holds at once, in nested transactions. */
  public int transactionDepth() {
    return requests.stream().mapToInt(request -> transactionDepth(whole(request))).max().orElse(0);
  }

  private static int transactionDepth(StepSpec step) {
    return (step.kind() == Step.Kind.TRANSACTION ? 1 : 0)
        + step.steps().stream().mapToInt(Workload::transactionDepth).max().orElse(0);
  }

  public double share(String name) {
    return mean(request -> request.labels().anyMatch(name::equals) ? 1 : 0);
  }

  /** Returns the mean of a figure over the kinds of request, by their weights. */
  public double mean(ToDoubleFunction<RequestKind> value) {
    double sum = 0;
    double weights = 0;
    for (RequestKind request : requests) {
      sum += request.weight() * value.applyAsDouble(request);
      weights += request.weight();
    }
    return sum / weights;
  }

  private static double cpuNanos(StepSpec step) {
    double own = step.kind() == Step.Kind.CPU ? step.amount().mean() : 0;
    return own + step.chance() * step.steps().stream().mapToDouble(Workload::cpuNanos).sum();
  }

  private static double failing(StepSpec step, List<BackendSpec> backends) {
    return step.value() == StepSpec.Value.BACKEND_NANOSECONDS
        ? backends.get(step.index()).errors()
        : step.chance()
            * (1
                - step.steps().stream()
                    .mapToDouble(part -> 1 - failing(part, backends))
                    .reduce(1, (a, b) -> a * b));
  }

  private static StepSpec whole(RequestKind request) {
    return new StepSpec(Step.Kind.SEQUENCE, Distribution.ZERO, request.steps());
  }

  /** Gives a lower bound, since it lets one step vary and holds the others at their least. */
  private static double shareFrom(StepSpec step, double nanos) {
    Stream<StepSpec> parts = step.steps().stream();
    return step.chance()
        * switch (step.value()) {
          case NANOSECONDS, BACKEND_NANOSECONDS -> step.amount().shareFrom(nanos);
          case BYTES, USERS_CODE -> Distribution.ZERO.shareFrom(nanos);
          case STEPS_AT_ONCE -> parts.mapToDouble(part -> shareFrom(part, nanos)).max().orElse(0);
          case STEPS_IN_ORDER -> {
            double spare =
                nanos - step.steps().stream().mapToDouble(part -> floor(part, true)).sum();
            yield parts
                .mapToDouble(part -> shareFrom(part, spare + floor(part, true)))
                .max()
                .orElse(0);
          }
        };
  }

  /** Returns the least time that the step can take, or else a lower bound on its mean time. */
  private static double floor(StepSpec step, boolean least) {
    DoubleStream parts = step.steps().stream().mapToDouble(part -> floor(part, least));
    double share = least ? Math.floor(step.chance()) : step.chance();
    return share
        * switch (step.value()) {
          case NANOSECONDS, BACKEND_NANOSECONDS ->
              least ? step.amount().least() : step.amount().mean();
          case BYTES, USERS_CODE -> 0;
          case STEPS_IN_ORDER -> parts.sum();
          case STEPS_AT_ONCE -> parts.max().orElse(0);
        };
  }

  private static int callsAtOnce(StepSpec step) {
    IntStream parts = step.steps().stream().mapToInt(Workload::callsAtOnce);
    return switch (step.value()) {
      case BACKEND_NANOSECONDS -> 1;
      case NANOSECONDS, BYTES, USERS_CODE -> 0;
      case STEPS_IN_ORDER -> parts.max().orElse(0);
      case STEPS_AT_ONCE -> parts.sum();
    };
  }
}
