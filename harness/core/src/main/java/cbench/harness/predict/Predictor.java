package cbench.harness.predict;

import static java.util.Objects.requireNonNull;

import cbench.api.Options;
import cbench.api.Overhead;
import cbench.harness.assess.Assessment;
import cbench.harness.assess.MeasurementContext;
import cbench.harness.assess.Observation;
import cbench.harness.load.LoadSpec;
import cbench.harness.os.CpuPlacement;
import cbench.harness.os.Machine;
import cbench.harness.plan.Forecast;
import cbench.harness.plan.ModelRegistry;
import cbench.harness.plan.Plan;
import cbench.harness.plan.PlannedContender;
import cbench.harness.plan.PlannedResource;
import cbench.harness.plan.Stage;
import cbench.harness.schedule.TrialSpec;
import cbench.harness.simulation.Costs;
import cbench.harness.simulation.Simulation;
import cbench.harness.trial.CapacityProber;
import cbench.harness.trial.Trial;
import cbench.harness.trial.Window;
import cbench.harness.work.RequestMix;
import cbench.results.Design;
import cbench.scenarios.Scenario;
import cbench.scenarios.Variant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Simulates the trials of a plan, and judges them as real ones are judged. It is thread-safe. */
public final class Predictor {
  /** Above this rate a search's probes get shorter, since they already hold enough requests. */
  private static final double FULL_PROBES_RPS = 10_000;

  private static final double LEAST_PROBE_SCALE = 0.125;

  private final ModelRegistry models;
  private final Machine here;

  /** A scenario without {@code server.cores} gets those that a run would have {@code here}. */
  public Predictor(ModelRegistry models, Machine here) {
    this.models = models;
    this.here = here;
  }

  /** Lays a scenario out on a machine that has as many cores as it asks for. */
  public Plan plan(Scenario scenario) {
    List<Variant> variants =
        scenario.variants().stream()
            .map(
                v ->
                    v.serverCores() == null
                        ? v.withServerCores(CpuPlacement.defaultServerCores(here))
                        : v)
            .toList();
    int most = variants.stream().mapToInt(v -> requireNonNull(v.serverCores())).max().orElseThrow();
    var cores =
        new Machine.CoreClass(null, IntStream.rangeClosed(0, most).mapToObj(List::of).toList());
    var ample =
        new Machine(
            "",
            "",
            null,
            List.of(cores),
            null,
            true,
            null,
            Long.MAX_VALUE,
            Integer.MAX_VALUE,
            Integer.MAX_VALUE);
    return Plan.of(scenario.withVariants(variants), models, ample);
  }

  public Trial.Result run(TrialSpec trial) {
    var taken = new ArrayList<Trial.Measured>();
    for (TrialSpec.Attempt attempt : trial.attempts()) {
      Window window = measure(trial.planned(), attempt.stage(), trial.seed(attempt.stage()));
      taken.add(
          new Trial.Measured(
              window.measurement().withRound(trial.round()).withAttempt(attempt.number()),
              window.seen().tally()));
    }
    return new Trial.Result(taken, null, "", null);
  }

  Window measure(PlannedContender planned, Stage stage, long seed) {
    Stage.Goal goal = stage.goal();
    if (goal == null) {
      return window(planned, stage, seed);
    }
    var scaled = new Stage.Goal(goal.target(), goal.scale() * probeScale(planned), goal.planner());
    return new CapacityProber(
            stage.withGoal(scaled), seed, (probe, own) -> window(planned, probe, own))
        .search();
  }

  static double probeScale(PlannedContender planned) {
    return Math.clamp(FULL_PROBES_RPS / limitRps(planned), LEAST_PROBE_SCALE, 1);
  }

  /** Returns a bound on what a capacity search may send, even where theory has none. */
  static double limitRps(PlannedContender planned) {
    double bare = planned.cores() * 1e6 / Overhead.TYPICAL.requestMicros();
    return Math.min(bare, new Forecast(planned.requests()).limitRps(planned.resources()));
  }

  /** Throws an {@link IllegalArgumentException} if the model says that they are not known. */
  static Costs costs(PlannedContender planned, ModelRegistry models) {
    return Costs.of(models.named(planned.contender().model()).overhead(planned.setup().options()));
  }

  private Window window(PlannedContender planned, Stage stage, long seed) {
    List<PlannedResource> resources = planned.resourcesAt(stage);
    var mix =
        new RequestMix(
            planned.requests(),
            Forecast.ROUNDS_PER_MS,
            1,
            resources.stream().map(PlannedResource::demand).toList());
    Options options = planned.setup().options();
    Observation seen =
        Simulation.run(
            new Simulation.Servers(
                planned.instances(),
                options.cores(),
                planned.setup().resources(),
                costs(planned, models),
                planned.dependencies().backends()),
            new LoadSpec(
                LoadSpec.Target.steps(0, mix, false),
                stage.pace(),
                stage.timing(),
                stage.connections(),
                seed));
    var context =
        new MeasurementContext(
            planned.contender().name(),
            1,
            1,
            planned.variables(),
            options.values(),
            Design.PREDICTED,
            stage.load(),
            planned.cores(),
            false,
            resources,
            stage.brief(),
            null,
            0,
            0,
            List.of());
    return new Window(Assessment.of(context, seen), seen);
  }
}
