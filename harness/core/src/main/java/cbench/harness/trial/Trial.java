package cbench.harness.trial;

import static java.util.stream.Collectors.joining;

import cbench.harness.ChildLogs;
import cbench.harness.assess.TrialFailure;
import cbench.harness.channel.RoleProcess;
import cbench.harness.load.Tally;
import cbench.harness.plan.PlannedContender;
import cbench.harness.plan.Stage;
import cbench.harness.schedule.TrialSpec;
import cbench.harness.server.Deployment;
import cbench.harness.server.RunningServer;
import cbench.harness.server.Testbed;
import cbench.harness.supervisor.Host;
import cbench.results.Failure;
import cbench.results.Measurement;
import cbench.results.metrics.Metric;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs one trial. It ends early if the server fails, or is left with abandoned requests. */
public final class Trial {

  private static final int LOG_LINES = 10;

  /** At most this many windows of one load point count as further warm-up. */
  private static final int MOST_WARMING_WINDOWS = 8;

  /**
   * What came of a trial.
   *
   * @param log all that the server printed
   * @param roundsPerMs the rounds of the CPU step that it was given; null if it failed before that
   */
  public record Result(
      List<Measured> taken, @Nullable Failure failure, String log, @Nullable Double roundsPerMs) {}

  /** A measurement, and the tally behind it. */
  public record Measured(Measurement measurement, Tally tally) {}

  private final TrialSpec spec;
  private final PlannedContender planned;
  private final List<Measured> taken = new ArrayList<>();
  private @Nullable Double roundsPerMs;

  private Trial(TrialSpec spec) {
    this.spec = spec;
    this.planned = spec.planned();
  }

  /** Runs the trial on the calling thread, and tells {@code progress} of each stage as it ends. */
  public static Result run(Testbed testbed, TrialSpec spec, Consumer<Stage> progress) {
    return new Trial(spec).run(testbed, progress);
  }

  private Result run(Testbed testbed, Consumer<Stage> progress) {
    var deployment = new Deployment(testbed.host());
    var examples = new LinkedHashMap<String, String>();
    TrialFailure fault = null;
    String doing = "it did not start and become ready";
    try {
      var server = new RunningServer(testbed, spec, deployment, examples);
      doing = "it could not be reached or watched";
      server.prepare();
      measure(WarmServer.of(server, spec.roundsPerMs()), progress);
      addLiveHeap(server);
    } catch (TrialFailure e) {
      fault = e;
    } catch (RoleProcess.Refusal e) {
      fault = new TrialFailure(doing, String.valueOf(e.getMessage()));
    }
    Host.Ending ending = deployment.stop();
    String output =
        ending.log()
            + examples.values().stream()
                .map(example -> "\ncbench: " + example + "\n")
                .collect(joining());
    if (fault == null && deployment.afterFailed()) {
      fault = new TrialFailure("its 'after' command failed");
    }
    if (fault == null) {
      return new Result(taken, null, output, roundsPerMs);
    }
    String log = fault.addDetailTo(output);
    var failure =
        new Failure(
            planned.contender().name(),
            planned.variables(),
            spec.round(),
            String.valueOf(fault.getMessage()),
            ending.exitCode(),
            ChildLogs.lastLines(log, LOG_LINES),
            fault.wrongAnswer());
    return new Result(taken, failure, log, roundsPerMs);
  }

  private void measure(WarmServer server, Consumer<Stage> progress) {
    roundsPerMs = server.roundsPerMs();
    for (TrialSpec.Attempt attempt : spec.attempts()) {
      Window window = take(server, attempt);
      Optional<TrialSpec.Attempt> retake = spec.retake(attempt);
      if (!window.measurement().valid() && !window.undrained() && retake.isPresent()) {
        window = take(server, retake.get());
      }
      progress.accept(attempt.stage());
      if (window.undrained()) {
        return;
      }
    }
  }

  private Window take(WarmServer server, TrialSpec.Attempt attempt) {
    Stage stage = attempt.stage();
    long seed = spec.seed(stage);
    Window window =
        stage.goal() == null
            ? steadyWindow(server, attempt, seed)
            : new CapacityProber(
                    stage, seed, (probe, own) -> server.probe(spec, attempt, probe, own))
                .search();
    taken.add(new Measured(window.measurement(), window.seen().tally()));
    if (stage.goal() == null) {
      RunningServer.audited(window.seen());
    }
    return window;
  }

  private Window steadyWindow(WarmServer server, TrialSpec.Attempt attempt, long seed) {
    for (int spare = MOST_WARMING_WINDOWS; ; spare--) {
      Window window = server.measure(spec, attempt, attempt.stage(), seed);
      if (spare == 0
          || window.undrained()
          || !window.measurement().has(Measurement.Caution.Kind.COMPILING)
          || !spec.countsAsWarmUp(window.compilingCores())) {
        return window;
      }
      RunningServer.audited(window.seen());
    }
  }

  /** Reading it collects all garbage, so it comes last, and is stored with the last measurement. */
  private void addLiveHeap(RunningServer server) {
    Long bytes = server.liveHeapBytes();
    if (bytes != null) {
      Measured last = taken.removeLast();
      var figures = new LinkedHashMap<>(last.measurement.figures());
      figures.put(Metric.LIVE_HEAP.key(), bytes / 1e6);
      taken.add(new Measured(last.measurement.withFigures(figures), last.tally));
    }
  }
}
