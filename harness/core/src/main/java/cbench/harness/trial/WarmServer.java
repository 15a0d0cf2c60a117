package cbench.harness.trial;

import cbench.api.Options;
import cbench.api.Step;
import cbench.harness.assess.Assessment;
import cbench.harness.assess.MeasurementContext;
import cbench.harness.assess.Observation;
import cbench.harness.assess.TrialFailure;
import cbench.harness.load.LoadSpec;
import cbench.harness.plan.PlannedContender;
import cbench.harness.plan.PlannedResource;
import cbench.harness.plan.Stage;
import cbench.harness.schedule.TrialSpec;
import cbench.harness.server.RunningServer;
import cbench.harness.server.Testbed;
import cbench.harness.warmup.RealRequestWarmUp;
import cbench.harness.warmup.ScaledWarmUp;
import cbench.harness.warmup.StepCost;
import cbench.harness.warmup.StepSpeed;
import cbench.harness.work.RequestMix;
import cbench.results.Measurement;
import cbench.scenarios.RequestKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A server that is ready to be measured.
 *
 * @param roundsPerMs the rounds of the CPU step that it is given for a millisecond of {@code cpu}
 * @param stepCost the milliseconds that those really take it; null if that can't be told
 * @param cautions the cautions that apply to all of its measurements
 */
record WarmServer(
    RunningServer server,
    double roundsPerMs,
    @Nullable Double stepCost,
    List<Measurement.Caution> cautions) {

  private static final long DRAIN_BOUND_NANOS = 60_000_000_000L;

  /** Warms the server up and times its CPU step. {@code work} is {@link TrialSpec#roundsPerMs}. */
  static WarmServer of(RunningServer server, @Nullable Double work) {
    PlannedContender planned = server.planned();
    server.testbed().parking().accept(false);
    server.attach();
    RequestKind computing =
        planned.requests().stream()
            .filter(kind -> kind.uses(Step.Kind.CPU))
            .findFirst()
            .orElse(null);
    RequestKind foreign = planned.setup().isJvmModel() ? null : computing;
    double own = server.testbed().roundsPerMs();
    if (foreign != null) {
      own = StepSpeed.roundsPerMs(server, foreign, own / 20);
    }
    var cautions = new ArrayList<Measurement.Caution>();
    if (!server.watched() && !planned.isUrl()) {
      cautions.add(
          new Measurement.Caution(
              Measurement.Caution.Kind.UNWATCHED,
              "a process outside its command serves its port, as with docker run"));
    }
    boolean scalable = !planned.unknownCpu() && !planned.isUrl();
    if (!(scalable ? ScaledWarmUp.run(server, own) : RealRequestWarmUp.run(server, own))) {
      cautions.add(
          new Measurement.Caution(
              Measurement.Caution.Kind.COLD,
              "it was not yet steady after "
                  + PlannedContender.WARMUP_BOUND.toSeconds()
                  + " s of warm-up; load.warmup sets a longer one"));
    }
    if (foreign != null) {
      own = StepSpeed.roundsPerMs(server, foreign, own);
    }
    Double ratio = computing == null ? null : StepCost.ratio(server, computing, own);
    if (planned.quick() && planned.setup().isJvmModel()) {
      // Its compiler still has work, which would take up to a quarter of so short a window.
      server.stopOptimising();
    }
    if (work == null || work == own) {
      return new WarmServer(server, own, ratio, cautions);
    }
    return new WarmServer(
        server, work, work / own * Objects.requireNonNullElse(ratio, 1.0), cautions);
  }

  /** Takes one measurement, whether or not the server did as it was asked. */
  Window measure(TrialSpec spec, TrialSpec.Attempt attempt, Stage stage, long seed) {
    MeasurementContext context = context(spec, attempt, stage);
    var mix =
        new RequestMix(
            server.planned().requests(),
            roundsPerMs,
            stepCost == null ? 1 : stepCost,
            context.resources().stream().map(PlannedResource::demand).toList());
    server.testbed().parking().accept(stage.crowded());
    Observation seen =
        server.measure(
            new LoadSpec(
                server.target(mix), stage.pace(), stage.timing(), stage.connections(), seed),
            mix);
    var window = new Window(Assessment.of(context, seen), seen);
    if (window.undrained()
        && seen.tally().span().ok() > 0
        && !window.measurement().has(Measurement.Caution.Kind.DEADLOCK)) {
      HangCheck.run(server, mix, seen, stage.slowestNanos());
    }
    return window;
  }

  /** Takes one probe of a capacity search, and leaves the server drained. */
  Window probe(TrialSpec spec, TrialSpec.Attempt attempt, Stage stage, long seed) {
    Window window = measure(spec, attempt, stage, seed);
    RunningServer.audited(window.seen());
    // One request is sent, which queues behind the abandoned ones.
    var mix = new RequestMix(spec.planned().requests(), roundsPerMs, 1, List.of());
    if (window.undrained()
        && server.saturate(mix, 1, Duration.ofMillis(1), DRAIN_BOUND_NANOS).tally().span().lost()
            > 0) {
      throw new TrialFailure("it answered nothing for a minute after being overloaded");
    }
    return window;
  }

  private MeasurementContext context(TrialSpec spec, TrialSpec.Attempt attempt, Stage stage) {
    PlannedContender planned = server.planned();
    Testbed testbed = server.testbed();
    List<PlannedResource> resources = planned.resourcesAt(stage);
    Options options = planned.setup().options();
    return new MeasurementContext(
        planned.contender().name(),
        spec.round(),
        attempt.number(),
        planned.variables(),
        options.values(),
        testbed.driver().name(),
        stage.load(),
        testbed.placement().accountable() && server.watched() ? options.cores() : null,
        // A server that isn't watched isn't pinned either.
        testbed.placement().shared() || !server.watched(),
        resources,
        stage.brief(),
        stepCost,
        testbed.ambientPct(),
        attempt.earlierForeignPct(),
        cautions);
  }
}
