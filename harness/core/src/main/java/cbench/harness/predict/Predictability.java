package cbench.harness.predict;

import cbench.api.Step;
import cbench.harness.BadUsage;
import cbench.harness.plan.ModelRegistry;
import cbench.harness.plan.Plan;
import cbench.harness.plan.PlannedContender;
import cbench.harness.plan.Stage;
import cbench.results.Load;
import cbench.results.metrics.Numbers;
import cbench.scenarios.Contender;
import cbench.scenarios.RequestKind;
import cbench.scenarios.StepSpec;
import cbench.scenarios.Workload;
import java.util.Optional;

/** Finds what a simulation can't know, and refuses one that would take too long. */
public final class Predictability {
  /** A core simulates this many requests in a few minutes. */
  static final long MOST_REQUESTS = 200_000_000;

  /** No server answers faster than this, whatever its steps. */
  private static final double LEAST_NANOS = 5_000;

  private Predictability() {}

  /** Throws {@link BadUsage} that names the first obstacle. */
  public static void check(Plan plan, ModelRegistry models) {
    for (PlannedContender planned : plan.contenders()) {
      Optional<String> why =
          ofRequests(planned)
              .or(
                  () ->
                      ofServer(planned, models)
                          .map(
                              text ->
                                  text
                                      + "; leave it out with --only, or measure it with 'cbench run'"));
      if (why.isPresent()) {
        throw new BadUsage(planned.label() + " can't be predicted: " + why.get());
      }
    }
    double requests =
        plan.scenario().rounds()
            * plan.contenders().stream().mapToDouble(Predictability::requests).sum();
    if (requests > MOST_REQUESTS) {
      throw new BadUsage(
          "that would simulate about %s requests, and the limit is %s; lower load.duration or rounds, or leave contenders out with --only"
              .formatted(Numbers.significant(requests), Numbers.plain((double) MOST_REQUESTS)));
    }
  }

  public static boolean holds(PlannedContender planned, ModelRegistry models) {
    return ofRequests(planned).isEmpty() && ofServer(planned, models).isEmpty();
  }

  private static Optional<String> ofRequests(PlannedContender planned) {
    for (RequestKind kind : planned.requests()) {
      if (kind.sendsHttp()) {
        return Optional.of(
            "what a server does for the 'http' request '%s' is not known; 'cbench import' makes steps from its traces"
                .formatted(kind.name()));
      }
      Optional<Step.Kind> unknown =
          kind.allSteps().map(StepSpec::kind).filter(step -> !timeIsKnown(step)).findFirst();
      if (unknown.isPresent()) {
        return Optional.of(
            "the time of the '%s' step in '%s' is not known; give it as 'cpu' and 'wait' steps, or measure it with 'cbench run'"
                .formatted(unknown.get().key(), kind.name()));
      }
    }
    return Optional.empty();
  }

  /** A transaction always holds a statement, which is then named. */
  private static boolean timeIsKnown(Step.Kind kind) {
    return switch (kind) {
      case CPU, WAIT, BLOCK, PIN, RESPOND, HOLD, TRANSACTION, PARALLEL, LOCKED, SEQUENCE -> true;
      case ALLOC, LEAK, FILE, SQL, CALL -> false;
    };
  }

  private static Optional<String> ofServer(PlannedContender planned, ModelRegistry models) {
    if (!(planned.contender() instanceof Contender.OfModel)) {
      return Optional.of(
          "a '" + planned.contender().model() + "' does not describe how it schedules requests");
    }
    if (planned.setup().launch().deferred()) {
      return Optional.of("it answers before it works");
    }
    try {
      Predictor.costs(planned, models);
      return Optional.empty();
    } catch (IllegalArgumentException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
  }

  /** Estimates how many requests one round has. */
  static double requests(PlannedContender planned) {
    double floor = new Workload(planned.requests()).floorNanos() + LEAST_NANOS;
    double limit = planned.cores() * 1e9 / (planned.cpuNanos() + LEAST_NANOS);
    double requests = 0;
    for (Stage stage : planned.stages()) {
      requests +=
          switch (stage.load()) {
            case Load.Rate rate -> rate.rps() * stage.seconds();
            case Load.Users users ->
                Math.min(limit, users.count() * 1e9 / (floor + stage.pace().think().mean()))
                    * stage.seconds();
            case Load.Phases all ->
                all.phases().stream().mapToDouble(p -> p.rate() * p.seconds()).sum();
            case Load.CapacitySearch _ ->
                Predictor.limitRps(planned) * stage.seconds() * Predictor.probeScale(planned);
          };
    }
    return requests;
  }
}
