package cbench.harness.trial;

import cbench.api.Options;
import cbench.api.Step;
import cbench.harness.load.Drive;
import cbench.harness.plan.Bound;
import cbench.harness.plan.Entry;
import cbench.harness.plan.Stage;
import cbench.harness.plan.TrialSpec;
import cbench.harness.work.Mix;
import cbench.results.Measurement;
import cbench.scenarios.RequestKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A server that is ready to be measured.
 *
 * @param roundsPerMs the work that it is given for a millisecond of {@code cpu}
 * @param stepCost what that takes it, in milliseconds; null if that can't be told
 * @param cautions those that hold for all of its measurements
 */
record Warmed(
    Subject subject,
    double roundsPerMs,
    @Nullable Double stepCost,
    List<Measurement.Caution> cautions) {

  /** {@code work} is as in {@link TrialSpec#roundsPerMs}. */
  static Warmed of(Subject subject, @Nullable Double work) {
    Entry entry = subject.entry();
    subject.bench().parking().accept(false);
    RequestKind computing =
        entry.requests().stream().filter(kind -> kind.uses(Step.Kind.CPU)).findFirst().orElse(null);
    RequestKind foreign = entry.recipe().isJvmModel() ? null : computing;
    double own = subject.bench().roundsPerMs();
    if (foreign != null) {
      own = StepSpeed.roundsPerMs(subject, foreign, own / 20);
    }
    var cautions = new ArrayList<Measurement.Caution>();
    if (!subject.watched() && !entry.isUrl()) {
      cautions.add(
          new Measurement.Caution(
              Measurement.Caution.Kind.UNWATCHED,
              "a process outside its command serves its port, as with docker run"));
    }
    boolean scalable = !entry.opaque() && !entry.isUrl();
    if (!(scalable ? WarmUp.run(subject, own) : Steadying.run(subject, own))) {
      cautions.add(
          new Measurement.Caution(
              Measurement.Caution.Kind.COLD,
              "it was not yet steady after "
                  + Entry.WARMUP_BOUND.toSeconds()
                  + " s of warm-up; load.warmup sets a longer one"));
    }
    if (foreign != null) {
      own = StepSpeed.roundsPerMs(subject, foreign, own);
    }
    Double ratio = computing == null ? null : StepCost.ratio(subject, computing, own);
    if (work == null || work == own) {
      return new Warmed(subject, own, ratio, cautions);
    }
    return new Warmed(subject, work, work / own * Objects.requireNonNullElse(ratio, 1.0), cautions);
  }

  /** One measurement, whether or not the server did as it was asked. */
  Sample measure(TrialSpec spec, TrialSpec.Attempt attempt, Stage stage, long seed) {
    Setting setting = setting(spec, attempt, stage);
    var mix =
        new Mix(
            subject.entry().requests(),
            roundsPerMs,
            stepCost == null ? 1 : stepCost,
            setting.bounds().stream().map(Bound::demand).toList());
    subject.bench().parking().accept(stage.crowded());
    Observation seen =
        subject.measure(
            new Drive(subject.target(mix), stage.pace(), stage.timing(), stage.connections(), seed),
            mix);
    var sample = new Sample(Assessment.of(setting, seen), seen);
    if (sample.undrained() && seen.tally().span().ok() > 0) {
      HangCheck.run(subject, mix, seen, stage.slowestNanos());
    }
    return sample;
  }

  /** A measurement, and what it was made from. */
  record Sample(Measurement measurement, Observation seen) {
    /** Whether the server is left with work that nobody waits for. */
    boolean undrained() {
      return seen.tally().span().lost() > 0;
    }
  }

  private Setting setting(TrialSpec spec, TrialSpec.Attempt attempt, Stage stage) {
    Entry entry = subject.entry();
    Bench bench = subject.bench();
    var bounds = new ArrayList<>(entry.bounds());
    bounds.addAll(Bound.of(stage));
    Options options = entry.recipe().options();
    return new Setting(
        entry.contender().name(),
        spec.round(),
        attempt.number(),
        entry.variables(),
        options.values(),
        bench.driver().name(),
        stage.load(),
        bench.placement().accountable() && subject.watched() ? options.cores() : null,
        // A server that isn't watched isn't pinned either.
        bench.placement().shared() || !subject.watched(),
        bounds,
        stage.brief(),
        stepCost,
        bench.ambientPct(),
        attempt.earlierForeignPct(),
        cautions);
  }
}
