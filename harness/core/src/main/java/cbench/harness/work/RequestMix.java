package cbench.harness.work;

import cbench.api.Request;
import cbench.api.Step;
import cbench.scenarios.Distribution;
import cbench.scenarios.RequestKind;
import cbench.scenarios.StepSpec;
import cbench.scenarios.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * The kinds of request that a server is sent.
 *
 * @param roundsPerMs turns CPU time into rounds; the same for every contender of a run
 * @param stepCostRatio what those rounds cost in the server at hand, relative to that time
 * @param demands what to add up over the requests served
 */
public record RequestMix(
    List<RequestKind> kinds, double roundsPerMs, double stepCostRatio, List<Demand> demands) {

  /** Returns a mix with one kind of request, which consists of {@code steps}. */
  public static RequestMix of(List<StepSpec> steps, double roundsPerMs) {
    return new RequestMix(
        List.of(new RequestKind("request", 1, steps)), roundsPerMs, 1, List.of(Demand.CPU));
  }

  /** Whether the requests are sent as they are, without steps. */
  public boolean sendsHttp() {
    return kinds.stream().anyMatch(RequestKind::sendsHttp);
  }

  /** Whether the steps say all that a request computes. */
  public boolean knowsCpu() {
    return new Workload(kinds).knowsCpu();
  }

  /** Whether the kernel or hypervisor works for the server, as on files and new memory. */
  public boolean causesForeignLoad() {
    return uses(Step.Kind.FILE) || uses(Step.Kind.LEAK);
  }

  public boolean uses(Step.Kind kind) {
    return kinds.stream().anyMatch(request -> request.uses(kind));
  }

  /** Whether requests of the kind at {@code index} differ from each other. */
  public boolean varies(int index) {
    return kinds
        .get(index)
        .allSteps()
        .anyMatch(step -> step.chance() < 1 || step.amount().shape() != Distribution.Shape.FIXED);
  }

  /** Draws the steps of one request of the kind at {@code index}. */
  public List<Step> draw(int index, RandomGenerator random) {
    return draw(kinds.get(index).steps(), false, random);
  }

  /**
   * Returns the time for which a request of the kind at {@code index}, with these steps, holds a
   * resource.
   */
  public double heldNanos(Demand demand, int index, List<Step> steps) {
    long rate = kinds.get(index).readRate();
    double reading = rate == 0 ? 0 : demand.bytesHeld(Request.responseBytes(steps)) * 1e9 / rate;
    return demand.nanos(steps, nanosPerRound()) + reading;
  }

  /** Whether some of its clients read slowly. */
  public boolean readsSlowly() {
    return kinds.stream().anyMatch(kind -> kind.readRate() > 0);
  }

  double nanosPerRound() {
    return stepCostRatio * 1e6 / roundsPerMs;
  }

  /** A sequence stays a group only if it is one of several {@code branches}. */
  private List<Step> draw(List<StepSpec> specs, boolean branches, RandomGenerator random) {
    var steps = new ArrayList<Step>(specs.size());
    for (StepSpec spec : specs) {
      if (spec.chance() < 1 && random.nextDouble() >= spec.chance()) {
        continue;
      }
      if (spec.kind() == Step.Kind.SEQUENCE && !branches) {
        steps.addAll(draw(spec.steps(), false, random));
        continue;
      }
      double amount = spec.amount().draw(random);
      Step.Kind kind = spec.kind();
      steps.add(
          switch (kind) {
            case CPU -> new Step.Leaf(kind, Math.round(amount * roundsPerMs / 1e6));
            case WAIT, BLOCK, PIN -> new Step.Leaf(kind, Math.round(amount / 1000), spec.index());
            case SQL, CALL -> new Step.Leaf(kind, spec.index());
            case ALLOC, LEAK, FILE -> new Step.Leaf(kind, Math.round(amount));
            case RESPOND ->
                new Step.Leaf(kind, Math.min(Math.round(amount), Request.MAX_RESPONSE_BYTES));
            case HOLD, TRANSACTION, PARALLEL, LOCKED, SEQUENCE ->
                new Step.Group(
                    kind, draw(spec.steps(), kind == Step.Kind.PARALLEL, random), spec.index());
          });
    }
    return steps;
  }
}
