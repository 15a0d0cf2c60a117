package cbench.benchmark;

import cbench.harness.os.Machine;
import cbench.harness.plan.ModelRegistry;
import cbench.harness.plan.Plan;
import cbench.harness.predict.Predictor;
import cbench.harness.run.ResultsWriter;
import cbench.harness.run.RunFolder;
import cbench.harness.schedule.Rounds;
import cbench.harness.schedule.TrialSpec;
import cbench.harness.trial.Trial;
import cbench.results.Results;
import cbench.results.store.ResultsFile;
import cbench.scenarios.Overrides;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Times what a long run does between two trials. Each folder holds an enlarged quick run. */
final class SavingRows {
  private static final int REPEATS = 101;

  private interface Task {
    void run() throws IOException;
  }

  private SavingRows() {}

  static Row saving(Path large, Path tenfold) throws IOException {
    // The first pass gets the code compiled.
    savingMillis(large);
    double few = savingMillis(large);
    double many = savingMillis(tenfold);
    return Target.atMost(1.5, 1.5, "×")
        .judge(
            "Saving a trial at 10,000 measurements, over that at 1,000",
            many / few,
            Row.format("%s ms and %s ms", many, few));
  }

  static Row choosing(Path tenfold) throws IOException {
    Results results = ResultsFile.read(tenfold);
    Rounds rounds = oneMoreRound(results);
    return Target.none(" ms")
        .judge("Choosing the next trial there", medianMillis(() -> rounds.remaining(results)), "");
  }

  private static double savingMillis(Path stored) throws IOException {
    Results results = ResultsFile.read(stored);
    Rounds rounds = oneMoreRound(results);
    TrialSpec next = rounds.remaining(results).getFirst();
    Trial.Result result = new Predictor(ModelRegistry.installed(), Machine.detect()).run(next);
    var trial =
        new ResultsWriter.Finished(rounds.plan().indexOf(next.planned()), next.round(), result);
    var folder = new RunFolder(Files.createTempDirectory(stored, "saving-"));
    var writer = new ResultsWriter(rounds, folder, results, () -> 0);
    return medianMillis(() -> writer.add(List.of(trial), _ -> {}));
  }

  private static Rounds oneMoreRound(Results results) {
    ModelRegistry models = ModelRegistry.installed();
    var overrides = new Overrides(List.of("rounds=" + (results.design().rounds() + 1)), List.of());
    return new Rounds(
        Plan.of(models.scenarios().load("baseline", overrides), models, Machine.detect()));
  }

  private static double medianMillis(Task task) throws IOException {
    var millis = new double[REPEATS];
    for (int i = 0; i < REPEATS; i++) {
      long start = System.nanoTime();
      task.run();
      millis[i] = (System.nanoTime() - start) / 1e6;
    }
    Arrays.sort(millis);
    return millis[REPEATS / 2];
  }
}
