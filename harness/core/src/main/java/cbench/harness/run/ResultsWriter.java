package cbench.harness.run;

import cbench.harness.CannotMeasure;
import cbench.harness.plan.Plan;
import cbench.harness.plan.PlannedContender;
import cbench.harness.schedule.Schedule;
import cbench.harness.trial.Trial;
import cbench.results.Environment;
import cbench.results.Failure;
import cbench.results.Results;
import cbench.results.store.Journal;
import cbench.results.store.ResultsFile;
import cbench.scenarios.expand.ScenarioSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;

/** Saves a run's results after each trial, with nothing private in them. It is thread-safe. */
public final class ResultsWriter {
  /** A JVM exits with this code on Ctrl-C, which a terminal sends to the servers too. */
  private static final Integer INTERRUPTED = 130;

  /** With more measurements than this, a trial goes to the journal until the run ends. */
  private static final int MOST_REWRITTEN = 200;

  private final Schedule schedule;
  private final RunFolder folder;
  private final DoubleSupplier spentS;
  private Results results;

  /** A trial that has ended. {@code contender} is its index in the plan. */
  public record Finished(int contender, int round, Trial.Result result) {}

  /** {@code spentS} tells how much of its budget a gate has used. */
  public ResultsWriter(Schedule schedule, RunFolder folder, Results start, DoubleSupplier spentS) {
    this.schedule = schedule;
    this.folder = folder;
    this.spentS = spentS;
    this.results = start;
    ResultsFile.write(folder.path(), start);
  }

  /** Returns results in which nothing has been measured. {@code command} runs them again. */
  public static Results blank(
      Schedule schedule, String driver, String command, Environment environment) {
    Plan plan = schedule.plan();
    return new Results(
        Results.FORMAT,
        false,
        new ScenarioSource(plan.scenario()).stored(),
        schedule.describe(PlanDescription.of(plan, driver, command), 0),
        environment,
        List.of(),
        List.of(),
        null);
  }

  public synchronized Results results() {
    return results;
  }

  /** Saves all of these or none, and tells {@code notes} what went wrong in them. */
  public synchronized void add(List<Finished> trials, Consumer<String> notes) throws IOException {
    var measurements = new ArrayList<>(results.measurements());
    var failures = new ArrayList<>(results.failures());
    for (Finished trial : trials) {
      Failure failure = trial.result.failure();
      if (failure != null && INTERRUPTED.equals(failure.exitCode())) {
        throw new CannotMeasure("interrupted");
      }
      PlannedContender planned = schedule.plan().contenders().get(trial.contender);
      String log = folder.log(trial.contender, planned, "round " + trial.round, trial.result.log());
      if (failure != null) {
        failures.add(Privacy.failure(failure));
        notes.accept(planned.label() + " failed: " + failures.getLast().message() + "; " + log);
      }
      for (Trial.Measured taken : trial.result.taken()) {
        folder.intervals(measurements.size(), taken);
        measurements.add(Privacy.measurement(taken.measurement()));
        if (!taken.measurement().valid() && failure == null) {
          notes.accept(
              "discarded a measurement: " + String.join("; ", measurements.getLast().problems()));
        }
      }
    }
    RunState.forgetOutputs(folder);
    Results after = described(results.withMeasurements(measurements).withFailures(failures));
    if (measurements.size() <= MOST_REWRITTEN) {
      ResultsFile.write(folder.path(), after);
    } else {
      Journal.append(folder.path(), results, after);
    }
    results = after;
  }

  public synchronized Results complete() {
    Results after = described(results.withComplete(true));
    ResultsFile.write(folder.path(), after);
    results = after;
    return results;
  }

  private Results described(Results now) {
    return now.withDesign(schedule.describe(now.design(), spentS.getAsDouble()));
  }
}
