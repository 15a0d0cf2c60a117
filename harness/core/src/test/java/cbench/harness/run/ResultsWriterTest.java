package cbench.harness.run;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.harness.plan.ModelRegistry;
import cbench.harness.plan.Plan;
import cbench.harness.plan.Plans;
import cbench.harness.predict.Predictor;
import cbench.harness.schedule.Rounds;
import cbench.harness.trial.Trial;
import cbench.results.Environment;
import cbench.results.Results;
import cbench.results.store.ResultsFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ResultsWriterTest {
  @Test
  void aLongRunAddsEachTrialWithoutWritingTheEarlierOnesAgain(@TempDir Path folder)
      throws IOException {
    Plan plan =
        Plans.of("contenders: reactor\nrequests: [steps: []]\nload: {rate: 100, duration: 10ms}");
    var rounds = new Rounds(plan);
    var environment =
        new Environment(
            "", "", "", "", "", null, 1, List.of(), List.of(), null, "", "", 1, 0, List.of(), null);
    var writer =
        new ResultsWriter(
            rounds,
            new RunFolder(folder),
            ResultsWriter.blank(rounds, "cbench", "", environment),
            () -> 0);
    Trial.Measured one =
        new Predictor(ModelRegistry.installed(), Plans.TWO_CORES)
            .run(rounds.remaining(writer.results()).getFirst())
            .taken()
            .getFirst();
    IntFunction<ResultsWriter.Finished> trial =
        round ->
            new ResultsWriter.Finished(
                0,
                round,
                new Trial.Result(
                    List.of(new Trial.Measured(one.measurement().withRound(round), one.tally())),
                    null,
                    "",
                    null));
    writer.add(IntStream.rangeClosed(1, 200).mapToObj(trial).toList(), _ -> {});
    byte[] whole = Files.readAllBytes(folder.resolve("results.json"));

    writer.add(List.of(trial.apply(201)), _ -> {});
    writer.add(List.of(trial.apply(202)), _ -> {});
    Path journal = folder.resolve("results.journal");
    byte[] added = Files.readAllBytes(journal);
    Files.writeString(journal, "{\"earlier_measurements\": 202, \"cut", StandardOpenOption.APPEND);
    assertThat(folder.resolve("results.json")).hasBinaryContent(whole);
    Results read = ResultsFile.read(folder);
    assertThat(ResultsFile.json(read)).isEqualTo(ResultsFile.json(writer.results()));

    // A resumed run may be killed after it has written the results, and before it has removed the
    // journal.
    ResultsFile.write(folder, read);
    Files.write(journal, added);
    assertThat(ResultsFile.read(folder).measurements()).hasSize(202);
    writer.complete();
    assertThat(journal).doesNotExist();
    assertThat(ResultsFile.read(folder).measurements()).hasSize(202);
  }
}
