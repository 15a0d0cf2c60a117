package cbench.scenarios;

import cbench.api.Step;
import java.util.List;
import java.util.stream.Stream;

/**
 * A step as a scenario states it, before its size is drawn.
 *
 * @param amount its size in the unit that {@link #value} gives, or zero if it has none
 * @param steps the steps of a group, or an empty list for any other step
 * @param index its backend, statement or class among the variant's {@link Dependencies}
 * @param chance the share of requests that run it; a {@code maybe} is a sequence with less than 1
 */
public record StepSpec(
    Step.Kind kind, Distribution amount, List<StepSpec> steps, int index, double chance) {
  /** What a scenario writes after a step's key. */
  public enum Value {
    NANOSECONDS,
    /** A duration, with the backend that takes it. */
    BACKEND_NANOSECONDS,
    BYTES,
    /** A statement or a class, whose cost is not known. */
    USERS_CODE,
    STEPS_IN_ORDER,
    STEPS_AT_ONCE
  }

  public StepSpec(Step.Kind kind, Distribution amount, List<StepSpec> steps) {
    this(kind, amount, steps, 0);
  }

  public StepSpec(Step.Kind kind, Distribution amount, List<StepSpec> steps, int index) {
    this(kind, amount, steps, index, 1);
  }

  public static Value value(Step.Kind kind) {
    return switch (kind) {
      case CPU, PIN -> Value.NANOSECONDS;
      case WAIT, BLOCK -> Value.BACKEND_NANOSECONDS;
      case ALLOC, LEAK, FILE, RESPOND -> Value.BYTES;
      case SQL, CALL -> Value.USERS_CODE;
      case HOLD, TRANSACTION, LOCKED, SEQUENCE -> Value.STEPS_IN_ORDER;
      case PARALLEL -> Value.STEPS_AT_ONCE;
    };
  }

  public Value value() {
    return value(kind);
  }

  /** Returns this step and all that it holds, at any depth. */
  public Stream<StepSpec> flattened() {
    return Stream.concat(Stream.of(this), steps.stream().flatMap(StepSpec::flattened));
  }
}
