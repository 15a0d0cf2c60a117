package cbench.scenarios;

import cbench.api.Step;
import cbench.api.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Reads the steps of one kind of request. */
final class Steps {
  /** A sequence has no key: it is written as a list inside {@code parallel}. */
  static final List<String> KEYS =
      Stream.of(Step.Kind.values())
          .filter(k -> k != Step.Kind.SEQUENCE)
          .map(Step.Kind::key)
          .toList();

  /** The keys of a {@code wait} or {@code block} that names its backend. */
  static final List<String> WAIT_KEYS = List.of("backend", "for");

  private final References references;
  private int count;

  private Steps(References references) {
    this.references = references;
  }

  static List<StepSpec> read(Node list, References references) {
    return new Steps(references).inOrder(list, 0, false);
  }

  /** A list inside the list, which is what an alias of some steps gives, is spliced in. */
  private List<StepSpec> inOrder(Node list, int depth, boolean locked) {
    var steps = new ArrayList<StepSpec>();
    for (Node item : list.items()) {
      if (item instanceof Items) {
        steps.addAll(inOrder(item, depth, locked));
      } else {
        steps.add(step(item, depth, locked));
      }
    }
    return List.copyOf(steps);
  }

  private StepSpec step(Node item, int depth, boolean locked) {
    Limits.check(item.place(), ++count, Limits.STEPS, "steps in one request");
    if (item instanceof Items) {
      return group(Step.Kind.SEQUENCE, item, depth + 1, locked);
    }
    if (item instanceof Text || item.fields(KEYS).entries().size() != 1) {
      throw item.error("each step is one pair such as 'cpu: 1ms', but found " + item.shown());
    }
    Map.Entry<String, Node> entry = item.fields().entries().entrySet().iterator().next();
    var kind = Step.Kind.valueOf(entry.getKey().toUpperCase(Locale.ROOT));
    return kind.isGroup()
        ? group(kind, entry.getValue(), depth + 1, locked)
        : leaf(kind, entry.getValue());
  }

  private StepSpec leaf(Step.Kind kind, Node value) {
    if (kind == Step.Kind.SQL || kind == Step.Kind.CALL) {
      Text text = value.text();
      int index = kind == Step.Kind.SQL ? references.statement(text) : references.call(text);
      return new StepSpec(kind, Distribution.ZERO, List.of(), index);
    }
    Node amount = value;
    int backend = 0;
    if (StepSpec.callsBackend(kind)
        && value instanceof Fields fields
        && WAIT_KEYS.stream().anyMatch(fields::has)) {
      amount = fields.fields(WAIT_KEYS).required("for");
      backend = references.backend(fields.get("backend", BackendSpec.DEFAULT).text());
    }
    return new StepSpec(kind, Distributions.read(amount, v -> amount(kind, v)), List.of(), backend);
  }

  private StepSpec group(Step.Kind kind, Node list, int depth, boolean locked) {
    Limits.check(list.place(), depth, Limits.STEP_NESTING, "groups of steps inside each other");
    if (kind == Step.Kind.LOCKED && locked) {
      throw list.error("there is one lock, and an outer 'locked' already holds it");
    }
    List<StepSpec> steps =
        kind == Step.Kind.PARALLEL
            ? list.items().stream().map(branch -> step(branch, depth, locked)).toList()
            : inOrder(list, depth, locked || kind == Step.Kind.LOCKED);
    if (steps.isEmpty()) {
      throw list.error("the list of steps is empty");
    }
    return new StepSpec(kind, Distribution.ZERO, steps);
  }

  private static long amount(Step.Kind kind, Text text) {
    if (StepSpec.isSized(kind)) {
      long bytes = text.read(Units::bytes);
      if (bytes > Limits.STEP_BYTES) {
        throw text.outOfRange("at most 1GiB");
      }
      return bytes;
    }
    long nanos = text.nanos(0, Limits.STEP_NANOS);
    if (kind != Step.Kind.CPU && nanos > 0 && nanos < 1_000) {
      throw text.outOfRange("0 or at least 1us");
    }
    return nanos;
  }
}
