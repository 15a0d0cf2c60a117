package cbench.harness.run;

import cbench.harness.CannotMeasure;
import cbench.harness.plan.Plan;
import cbench.harness.plan.PlannedContender;
import cbench.harness.schedule.Schedule;
import cbench.harness.trial.Trial;
import cbench.results.Environment;
import cbench.results.Failure;
import cbench.results.Measurement;
import cbench.results.Results;
import cbench.results.store.ResultsFile;
import cbench.scenarios.expand.ScenarioSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;

/** A run's results as they grow, saved at each step and with nothing private in them. */
public final class ResultsWriter {
  /** How a JVM exits on Ctrl-C, which a terminal sends to the servers too. */
  private static final Integer INTERRUPTED = 130;

  private final Schedule schedule;
  private final RunFolder folder;
  private final DoubleSupplier spentS;
  private Results results;

  /** A trial that has ended. {@code entry} is its place in the plan. */
  public record Finished(int entry, int round, Trial.Result outcome) {}

  /** {@code spentS} tells how much of its budget a gate has used. */
  public ResultsWriter(Schedule schedule, RunFolder folder, Results start, DoubleSupplier spentS) {
    this.schedule = schedule;
    this.folder = folder;
    this.spentS = spentS;
    this.results = start;
    ResultsFile.write(folder.path(), start);
  }

  /** Results in which nothing has been measured. {@code command} runs them again. */
  public static Results blank(
      Schedule schedule, Driver driver, String command, Environment environment) {
    Plan plan = schedule.plan();
    return new Results(
        Results.FORMAT,
        false,
        new ScenarioSource(plan.scenario()).stored(),
        schedule.describe(PlanDescription.of(plan, driver.label(), command), 0),
        environment,
        List.of(),
        List.of());
  }

  public synchronized Results results() {
    return results;
  }

  /** Saves all of these or none, and tells {@code notes} what went wrong in them. */
  public synchronized void add(List<Finished> trials, Consumer<String> notes) throws IOException {
    var measurements = new ArrayList<>(results.measurements());
    var failures = new ArrayList<>(results.failures());
    for (Finished trial : trials) {
      Failure failure = trial.outcome.failure();
      if (failure != null && INTERRUPTED.equals(failure.exitCode())) {
        throw new CannotMeasure("interrupted");
      }
      PlannedContender entry = schedule.plan().contenders().get(trial.entry);
      String log = folder.log(trial.entry, entry, "round " + trial.round, trial.outcome.log());
      if (failure != null) {
        failures.add(Privacy.failure(failure));
        notes.accept(entry.label() + " failed: " + failures.getLast().message() + "; " + log);
      }
      for (Trial.Measured taken : trial.outcome.taken()) {
        folder.intervals(measurements.size(), taken);
        measurements.add(Privacy.measurement(taken.measurement()));
        if (!taken.measurement().valid() && failure == null) {
          notes.accept(
              "discarded a measurement: " + String.join("; ", measurements.getLast().problems()));
        }
      }
    }
    RunState.forgetOutputs(folder);
    save(false, measurements, failures);
  }

  public synchronized Results complete() {
    save(true, results.measurements(), results.failures());
    return results;
  }

  private void save(boolean complete, List<Measurement> measurements, List<Failure> failures) {
    Results after =
        results
            .withComplete(complete)
            .withMeasurements(measurements)
            .withFailures(failures)
            .withDesign(schedule.describe(results.design(), spentS.getAsDouble()));
    ResultsFile.write(folder.path(), after);
    results = after;
  }
}
