package cbench.scenarios.read;

import cbench.api.Step;
import cbench.api.Units;
import cbench.scenarios.BackendSpec;
import cbench.scenarios.Distribution;
import cbench.scenarios.StepSpec;
import cbench.scenarios.yaml.Limits;
import cbench.scenarios.yaml.Mapping;
import cbench.scenarios.yaml.Node;
import cbench.scenarios.yaml.Scalar;
import cbench.scenarios.yaml.Sequence;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Reads the steps of one kind of request. */
public final class StepReader {
  /** A sequence has no key: it is written as a list inside {@code parallel}. */
  public static final List<String> KEYS =
      Stream.of(Step.Kind.values())
          .filter(k -> k != Step.Kind.SEQUENCE)
          .map(Step.Kind::key)
          .toList();

  /** The keys of a {@code wait} or {@code block} that names its backend. */
  public static final List<String> WAIT_KEYS = List.of("backend", "for");

  private final References references;
  private int count;

  private StepReader(References references) {
    this.references = references;
  }

  static List<StepSpec> read(Node list, References references) {
    return new StepReader(references).inOrder(list, 0, false);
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
    Limits.check(item.place(), ++count, Limits.STEPS, "steps in one request");
    if (item instanceof Sequence) {
      return group(Step.Kind.SEQUENCE, item, depth + 1, locked);
    }
    if (item instanceof Scalar || item.fields(KEYS).entries().size() != 1) {
      throw item.error("each step is one pair such as 'cpu: 1ms', but found " + item.shown());
    }
    Map.Entry<String, Node> entry = item.fields().entries().entrySet().iterator().next();
    var kind = Step.Kind.valueOf(entry.getKey().toUpperCase(Locale.ROOT));
    Node value = entry.getValue();
    return switch (StepSpec.value(kind)) {
      case NANOSECONDS -> new StepSpec(kind, nanos(kind, value), List.of());
      case BACKEND_NANOSECONDS -> backendCall(kind, value);
      case BYTES ->
          new StepSpec(kind, DistributionReader.read(value, StepReader::bytes), List.of());
      case USERS_CODE ->
          new StepSpec(
              kind,
              Distribution.ZERO,
              List.of(),
              kind == Step.Kind.SQL
                  ? references.statement(value.text())
                  : references.call(value.text()));
      case STEPS_IN_ORDER, STEPS_AT_ONCE -> group(kind, value, depth + 1, locked);
    };
  }

  private StepSpec backendCall(Step.Kind kind, Node value) {
    if (!(value instanceof Mapping fields) || WAIT_KEYS.stream().noneMatch(fields::has)) {
      return new StepSpec(kind, nanos(kind, value), List.of());
    }
    Node amount = fields.fields(WAIT_KEYS).required("for");
    int backend = references.backend(fields.get("backend", BackendSpec.DEFAULT).text());
    return new StepSpec(kind, nanos(kind, amount), List.of(), backend);
  }

  private StepSpec group(Step.Kind kind, Node list, int depth, boolean locked) {
    Limits.check(list.place(), depth, Limits.STEP_NESTING, "groups of steps inside each other");
    if (kind == Step.Kind.LOCKED && locked) {
      throw list.error("there is one lock, and an outer 'locked' already holds it");
    }
    List<StepSpec> steps =
        StepSpec.value(kind) == StepSpec.Value.STEPS_AT_ONCE
            ? list.items().stream().map(branch -> step(branch, depth, locked)).toList()
            : inOrder(list, depth, locked || kind == Step.Kind.LOCKED);
    if (steps.isEmpty()) {
      throw list.error("the list of steps is empty");
    }
    return new StepSpec(kind, Distribution.ZERO, steps);
  }

  private static long bytes(Scalar text) {
    long bytes = text.read(Units::bytes);
    if (bytes > Limits.STEP_BYTES) {
      throw text.outOfRange("at most 1GiB");
    }
    return bytes;
  }

  private static Distribution nanos(Step.Kind kind, Node value) {
    return DistributionReader.read(
        value,
        text -> {
          long nanos = text.nanos(0, Limits.STEP_NANOS);
          if (kind != Step.Kind.CPU && nanos > 0 && nanos < 1_000) {
            throw text.outOfRange("0 or at least 1us");
          }
          return nanos;
        });
  }
}
