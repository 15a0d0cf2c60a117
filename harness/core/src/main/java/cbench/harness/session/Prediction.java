package cbench.harness.session;

import cbench.harness.Installation;
import cbench.harness.os.Machine;
import cbench.harness.plan.Forecast;
import cbench.harness.plan.ModelRegistry;
import cbench.harness.plan.Plan;
import cbench.harness.plan.PlannedContender;
import cbench.harness.predict.Predictability;
import cbench.harness.predict.Predictor;
import cbench.harness.predict.Sizer;
import cbench.harness.run.ResultsWriter;
import cbench.harness.run.RunFolder;
import cbench.harness.schedule.Rounds;
import cbench.harness.schedule.TrialSpec;
import cbench.results.Design;
import cbench.results.Environment;
import cbench.results.Results;
import cbench.results.store.ResultsFile;
import cbench.scenarios.Scenario;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes a scenario through its simulated trials to the same folder that a run writes. */
public final class Prediction {
  private Prediction() {}

  /** Returns the exit code. {@code out} is null for a new folder. */
  public static int write(
      Scenario scenario, ModelRegistry models, Sizer sizer, @Nullable Path out, String command)
      throws IOException {
    var predictor = new Predictor(models, Machine.detect());
    Plan plan = predictor.plan(scenario);
    Predictability.check(plan, models);
    RunFolder folder = RunFolder.create(out, scenario.name() + "-predicted");
    var rounds = new Rounds(plan);
    var writer = new ResultsWriter(rounds, folder, blank(rounds, command), () -> 0);
    for (List<TrialSpec> trials = rounds.remaining(writer.results());
        !trials.isEmpty();
        trials = rounds.remaining(writer.results())) {
      writer.add(
          trials.parallelStream()
              .map(
                  trial ->
                      new ResultsWriter.Finished(
                          plan.indexOf(trial.planned()), trial.round(), predictor.run(trial)))
              .toList(),
          _ -> {});
    }
    Results results = sizer.addTo(writer.complete(), plan);
    ResultsFile.write(folder.path(), results);
    Session.draw(folder.path(), results);
    return ExitCode.of(rounds, results);
  }

  /** No machine, JVM or socket takes part, so none is described. */
  private static Results blank(Rounds rounds, String command) {
    int cores =
        rounds.plan().contenders().stream().mapToInt(PlannedContender::cores).max().orElseThrow();
    var environment =
        new Environment(
            Installation.version(),
            Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
            "",
            "",
            "",
            null,
            cores,
            List.of(),
            List.of(),
            null,
            "",
            "",
            Forecast.ROUNDS_PER_MS,
            0,
            List.of(),
            null);
    Results results = ResultsWriter.blank(rounds, Design.PREDICTED, command, environment);
    Design design = results.design();
    return results.withDesign(
        design.withContenders(
            design.contenders().stream()
                .map(info -> info.withJvmFlags(List.of()).withLimits(Map.of()))
                .toList()));
  }
}
