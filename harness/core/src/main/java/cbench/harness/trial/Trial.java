package cbench.harness.trial;

import cbench.harness.Logs;
import cbench.harness.channel.RoleProcess;
import cbench.harness.host.Host;
import cbench.harness.load.Tally;
import cbench.harness.plan.Entry;
import cbench.harness.plan.Stage;
import cbench.harness.plan.TrialSpec;
import cbench.results.Failure;
import cbench.results.Measurement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs one trial. It ends early if the server fails, or is left with work that nobody waits for.
 */
public final class Trial {

  private static final int LOG_LINES = 10;

  /**
   * What came of a trial.
   *
   * @param log all that the server printed
   * @param roundsPerMs the work that it was given, if it came to that
   */
  public record Outcome(
      List<Taken> taken, @Nullable Failure failure, String log, @Nullable Double roundsPerMs) {}

  /** A measurement, and the tally behind it. */
  public record Taken(Measurement measurement, Tally tally) {}

  private final TrialSpec spec;
  private final Entry entry;
  private final List<Taken> taken = new ArrayList<>();
  private @Nullable Double roundsPerMs;

  private Trial(TrialSpec spec) {
    this.spec = spec;
    this.entry = spec.entry();
  }

  /** Tells {@code progress} of each stage as it ends. */
  public static Outcome run(Bench bench, TrialSpec spec, Consumer<Stage> progress) {
    return new Trial(spec).run(bench, progress);
  }

  private Outcome run(Bench bench, Consumer<Stage> progress) {
    var deployment = new Deployment(bench.host());
    TrialFailure fault = null;
    String doing = "it did not start and become ready";
    try {
      Subject subject = Subject.start(bench, entry, deployment);
      doing = "it could not be reached or watched";
      measure(Warmed.of(subject, spec.roundsPerMs()), progress);
    } catch (TrialFailure e) {
      fault = e;
    } catch (RoleProcess.Refusal e) {
      fault = new TrialFailure(doing, String.valueOf(e.getMessage()));
    }
    Host.Ending ending = deployment.stop();
    if (fault == null) {
      return new Outcome(taken, null, ending.log(), roundsPerMs);
    }
    String log = fault.addDetailTo(ending.log());
    var failure =
        new Failure(
            entry.contender().name(),
            entry.variables(),
            spec.round(),
            String.valueOf(fault.getMessage()),
            ending.exitCode(),
            Logs.lastLines(log, LOG_LINES),
            fault.wrongAnswer());
    return new Outcome(taken, failure, log, roundsPerMs);
  }

  private void measure(Warmed server, Consumer<Stage> progress) {
    roundsPerMs = server.roundsPerMs();
    for (TrialSpec.Attempt attempt : spec.attempts()) {
      Warmed.Sample sample = take(server, attempt);
      Optional<TrialSpec.Attempt> retake = spec.retake(attempt);
      if (!sample.measurement().valid() && !sample.undrained() && retake.isPresent()) {
        sample = take(server, retake.get());
      }
      progress.accept(attempt.stage());
      if (sample.undrained()) {
        return;
      }
    }
  }

  private Warmed.Sample take(Warmed server, TrialSpec.Attempt attempt) {
    Stage stage = attempt.stage();
    long seed = spec.seed() + 1000L * entry.stages().indexOf(stage);
    Warmed.Sample sample =
        stage.goal() == null
            ? server.measure(spec, attempt, stage, seed)
            : new Prober(server, spec, attempt, seed).search();
    taken.add(new Taken(sample.measurement(), sample.seen().tally()));
    if (stage.goal() == null) {
      Subject.audited(sample.seen());
    }
    return sample;
  }
}
