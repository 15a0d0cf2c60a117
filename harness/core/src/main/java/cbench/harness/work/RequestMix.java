package cbench.harness.work;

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
        .anyMatch(step -> step.amount().shape() != Distribution.Shape.FIXED);
  }

  /** Draws the steps of one request of the kind at {@code index}. */
  public List<Step> draw(int index, RandomGenerator random) {
    return draw(kinds.get(index).steps(), random);
  }

  double nanosPerRound() {
    return stepCostRatio * 1e6 / roundsPerMs;
  }

  private List<Step> draw(List<StepSpec> specs, RandomGenerator random) {
    var steps = new ArrayList<Step>(specs.size());
    for (StepSpec spec : specs) {
      double amount = spec.amount().draw(random);
      Step.Kind kind = spec.kind();
      steps.add(
          switch (kind) {
            case CPU -> new Step.Leaf(kind, Math.round(amount * roundsPerMs / 1e6));
            case WAIT, BLOCK, PIN -> new Step.Leaf(kind, Math.round(amount / 1000), spec.index());
            case SQL, CALL -> new Step.Leaf(kind, spec.index());
            case ALLOC, LEAK, FILE -> new Step.Leaf(kind, Math.round(amount));
            case PARALLEL, LOCKED, SEQUENCE -> new Step.Group(kind, draw(spec.steps(), random));
          });
    }
    return steps;
  }
}
