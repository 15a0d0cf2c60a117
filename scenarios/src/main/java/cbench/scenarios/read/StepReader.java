package cbench.scenarios.read;

import static cbench.scenarios.keys.RequestKeys.BACKEND_CALL;

import cbench.api.Request;
import cbench.api.Step;
import cbench.api.Units;
import cbench.scenarios.BackendSpec;
import cbench.scenarios.Distribution;
import cbench.scenarios.StepSpec;
import cbench.scenarios.keys.RequestKeys;
import cbench.scenarios.yaml.Limits;
import cbench.scenarios.yaml.Mapping;
import cbench.scenarios.yaml.Node;
import cbench.scenarios.yaml.Scalar;
import cbench.scenarios.yaml.Sequence;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Reads the steps of one kind of request. */
final class StepReader {
  private final References references;
  private int count;

  private StepReader(References references) {
    this.references = references;
  }

  static List<StepSpec> read(Node list, References references) {
    List<StepSpec> steps = new StepReader(references).inOrder(list, 0, false);
    double bytes =
        steps.stream()
            .flatMap(StepSpec::flattened)
            .filter(step -> step.kind() == Step.Kind.RESPOND)
            .mapToDouble(step -> step.amount().p99())
            .sum();
    list.refuseIf(bytes > Request.MAX_RESPONSE_BYTES, "a response may have at most 100MB");
    return steps;
  }

  /** A list inside the list, which is what an alias of some steps gives, is spliced in. */
  private List<StepSpec> inOrder(Node list, int depth, boolean locked) {
    var steps = new ArrayList<StepSpec>();
    for (Node item : list.items()) {
      if (item instanceof Sequence) {
        steps.addAll(inOrder(item, depth, locked));
      } else {
        steps.add(step(item, depth, locked));
      }
    }
    return List.copyOf(steps);
  }

  private StepSpec step(Node item, int depth, boolean locked) {
    Limits.check(item.location(), ++count, Limits.STEPS, "steps in one request");
    if (item instanceof Sequence) {
      return group(Step.Kind.SEQUENCE, item, depth + 1, locked);
    }
    if (item instanceof Scalar || RequestKeys.STEP.read(item).keys().size() != 1) {
      throw item.error("each step is one pair such as 'cpu: 1ms', but found " + item.shown());
    }
    String key = item.mapping().keys().iterator().next();
    Node value = item.mapping().get(key);
    if (key.equals("maybe")) {
      Mapping maybe = RequestKeys.MAYBE.read(value);
      List<StepSpec> steps =
          group(Step.Kind.SEQUENCE, maybe.required("steps"), depth + 1, locked).steps();
      return new StepSpec(
          Step.Kind.SEQUENCE,
          Distribution.ZERO,
          steps,
          0,
          maybe.required("chance").scalar().share());
    }
    var kind = Step.Kind.valueOf(key.toUpperCase(Locale.ROOT));
    return switch (StepSpec.value(kind)) {
      case NANOSECONDS -> new StepSpec(kind, nanos(kind, value), List.of());
      case BACKEND_NANOSECONDS -> backendCall(kind, value);
      case BYTES ->
          new StepSpec(kind, DistributionReader.read(value, StepReader::bytes), List.of());
      case USERS_CODE ->
          new StepSpec(kind, Distribution.ZERO, List.of(), references.code(kind, value.scalar()));
      case STEPS_IN_ORDER, STEPS_AT_ONCE ->
          kind == Step.Kind.HOLD
              ? hold(value, depth + 1, locked)
              : group(kind, value, depth + 1, locked);
    };
  }

  private StepSpec backendCall(Step.Kind kind, Node value) {
    if (!(value instanceof Mapping mapping)
        || mapping.keys().stream().noneMatch(BACKEND_CALL::has)) {
      return new StepSpec(kind, nanos(kind, value), List.of());
    }
    Node amount = BACKEND_CALL.read(mapping).required("for");
    int backend = references.backend(mapping.get("backend", BackendSpec.DEFAULT).scalar());
    return new StepSpec(kind, nanos(kind, amount), List.of(), backend);
  }

  /** A hold of the default backend is a real transaction if it has a statement of its own. */
  private StepSpec hold(Node value, int depth, boolean locked) {
    boolean named =
        value instanceof Mapping mapping && mapping.keys().stream().anyMatch(RequestKeys.HOLD::has);
    Mapping keys = named ? RequestKeys.HOLD.read(value) : Mapping.of("steps", value);
    int backend = references.hold(keys.get("backend", BackendSpec.DEFAULT).scalar());
    List<StepSpec> steps = group(Step.Kind.HOLD, keys.required("steps"), depth, locked).steps();
    value.refuseIf(
        usersAtOnce(steps, backend) > 1,
        "parallel branches can't share the one held connection; put them in order, or give each a 'hold' of its own");
    boolean queries =
        backend == 0
            && steps.stream()
                .flatMap(StepSpec::flattened)
                .anyMatch(step -> step.kind() == Step.Kind.SQL);
    return new StepSpec(
        queries ? Step.Kind.TRANSACTION : Step.Kind.HOLD, Distribution.ZERO, steps, backend);
  }

  /** Returns how many of these steps, which run in order, can want a held connection at once. */
  private static int usersAtOnce(List<StepSpec> steps, int backend) {
    return steps.stream().mapToInt(step -> usersAtOnce(step, backend)).max().orElse(0);
  }

  private static int usersAtOnce(StepSpec step, int backend) {
    return switch (step.kind()) {
      case WAIT, BLOCK -> step.index() == backend ? 1 : 0;
      case SQL -> backend == 0 ? 1 : 0;
      case HOLD, TRANSACTION -> step.index() == backend ? 0 : usersAtOnce(step.steps(), backend);
      case PARALLEL -> step.steps().stream().mapToInt(branch -> usersAtOnce(branch, backend)).sum();
      case LOCKED, SEQUENCE -> usersAtOnce(step.steps(), backend);
      case CPU, PIN, ALLOC, LEAK, FILE, CALL, RESPOND -> 0;
    };
  }

  private StepSpec group(Step.Kind kind, Node list, int depth, boolean locked) {
    Limits.check(list.location(), depth, Limits.STEP_NESTING, "groups of steps inside each other");
    boolean locks = kind == Step.Kind.LOCKED;
    list.refuseIf(locks && locked, "there is one lock, and an outer 'locked' already holds it");
    List<StepSpec> steps =
        StepSpec.value(kind) == StepSpec.Value.STEPS_AT_ONCE
            ? list.items().stream().map(branch -> step(branch, depth, locked)).toList()
            : inOrder(list, depth, locked || locks);
    list.refuseIf(steps.isEmpty(), "the list of steps is empty");
    return new StepSpec(kind, Distribution.ZERO, steps);
  }

  private static long bytes(Scalar scalar) {
    long bytes = scalar.read(Units::bytes);
    scalar.refuseOutside(bytes > Limits.STEP_BYTES, "at most 1GiB");
    return bytes;
  }

  private static Distribution nanos(Step.Kind kind, Node value) {
    return DistributionReader.read(value, scalar -> oneDuration(kind, scalar));
  }

  private static long oneDuration(Step.Kind kind, Scalar scalar) {
    long nanos = scalar.nanos(0, Limits.STEP_NANOS);
    scalar.refuseOutside(kind != Step.Kind.CPU && nanos > 0 && nanos < 1_000, "0 or at least 1us");
    return nanos;
  }
}
