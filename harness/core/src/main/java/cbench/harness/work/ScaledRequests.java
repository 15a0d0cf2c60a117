package cbench.harness.work;

import cbench.api.Step;
import cbench.scenarios.Distribution;
import cbench.scenarios.RequestKind;
import cbench.scenarios.StepSpec;
import java.util.List;
import java.util.function.Function;

/**
 * A scenario's requests at other sizes. Their shapes stay as they are: a server that met another
 * shape would throw compiled code away, and compile it again during a measurement.
 */
public final class ScaledRequests {
  private ScaledRequests() {}

  /**
   * Shrinks each step to about {@code cpuNanos} or {@code waitNanos} at most, and gives all kinds
   * the same weight. An {@code http} request stays as it is.
   */
  public static List<RequestKind> of(List<RequestKind> kinds, double cpuNanos, double waitNanos) {
    Function<StepSpec, Distribution> size = step -> shrunk(step, cpuNanos, waitNanos);
    return kinds.stream()
        .map(k -> k.sendsHttp() ? k : new RequestKind(k.name(), 1, resize(k.steps(), size)))
        .toList();
  }

  /** Returns a version of the kind that computes for {@code cpuNanos}, and does little else. */
  public static RequestKind computing(RequestKind kind, double cpuNanos) {
    long steps = kind.allSteps().filter(step -> step.kind() == Step.Kind.CPU).count();
    Distribution each = Distribution.fixed(cpuNanos / Math.max(1, steps));
    Function<StepSpec, Distribution> size =
        step -> step.kind() == Step.Kind.CPU ? each : shrunk(step, 0, 30_000);
    return new RequestKind(kind.name(), 1, resize(plain(kind.steps()), size));
  }

  /** Keeps the steps whose cost is known, and directs every call to the default backend. */
  private static List<StepSpec> plain(List<StepSpec> steps) {
    return steps.stream()
        .filter(step -> step.value() != StepSpec.Value.USERS_CODE)
        .map(
            step ->
                new StepSpec(
                    step.kind() == Step.Kind.TRANSACTION ? Step.Kind.SEQUENCE : step.kind(),
                    step.amount(),
                    plain(step.steps())))
        .filter(step -> !step.kind().isGroup() || !step.steps().isEmpty())
        .toList();
  }

  private static Distribution shrunk(StepSpec step, double cpuNanos, double waitNanos) {
    // Uneven times vary the order of events, and with it the branches taken.
    Distribution small =
        switch (step.kind()) {
          case CPU, PIN -> new Distribution(Distribution.Shape.EXPONENTIAL, cpuNanos, 0);
          case WAIT, BLOCK -> new Distribution(Distribution.Shape.EXPONENTIAL, waitNanos, 0);
          case ALLOC, FILE, RESPOND -> Distribution.fixed(512);
          case LEAK -> Distribution.fixed(1);
          case SQL, CALL, HOLD, TRANSACTION, PARALLEL, LOCKED, SEQUENCE -> Distribution.ZERO;
        };
    return small.mean() < step.amount().mean() ? small : step.amount();
  }

  private static List<StepSpec> resize(
      List<StepSpec> steps, Function<StepSpec, Distribution> size) {
    return steps.stream()
        .map(
            s ->
                new StepSpec(
                    s.kind(), size.apply(s), resize(s.steps(), size), s.index(), s.chance()))
        .toList();
  }
}
