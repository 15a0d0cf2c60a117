package cbench.reports.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.reports.advice.Bottleneck;
import cbench.reports.advice.DecisionBasis;
import cbench.reports.analysis.Verdict.Status;
import cbench.reports.output.Csv;
import cbench.reports.output.MeasurementText;
import cbench.reports.output.Report;
import cbench.reports.output.TrackerFiles;
import cbench.reports.page.Markdown;
import cbench.reports.text.Findings;
import cbench.reports.text.ResultTables;
import cbench.results.Failure;
import cbench.results.Load;
import cbench.results.Measurement.Caution;
import cbench.results.Measurement.Cpu;
import cbench.results.Measurement.Moment;
import cbench.results.metrics.Metric;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Work that was not done wins no place and confirms no claim. */
class SoundnessTest {
  private static final Load RATE = new Load.Rate(200.0);

  /** Adds three equal rounds of 5 s. */
  private static MadeUpRun add(
      MadeUpRun run, String name, Load load, double rps, Consumer<Draft> requests) {
    for (int round = 1; round <= 3; round++) {
      run.add(new Draft(name, round, load).with(requests).with(draft -> draft.throughput = rps));
    }
    return run;
  }

  private static Consumer<Draft> mix(int exportStatus) {
    return draft ->
        draft.responded("page", 950, 5, 200, 2000).responded("export", 50, 9, exportStatus, 0);
  }

  private static MadeUpRun faster(Load load, Consumer<Draft> broken) {
    MadeUpRun run = add(new MadeUpRun(), "healthy", load, 200, mix(200));
    return add(run, "broken", load, 500, broken)
        .claim(
            "Faster",
            "throughput_rps",
            MadeUpRun.of("broken", load),
            MadeUpRun.of("healthy", load),
            1.2,
            null);
  }

  private static List<Status> verdicts(MadeUpRun run) {
    return ClaimJudge.of(run.build()).stream().map(Verdict::status).toList();
  }

  private static List<String> placed(MadeUpRun run) {
    return DecisionBasis.of(run.measured()).getFirst().cells().stream()
        .map(Cell::contender)
        .toList();
  }

  @ParameterizedTest
  @CsvSource({"true, 404", "true, 503", "true, 302", "false, 404", "false, 503", "false, 302"})
  void skippingTheExpensiveRequestsWinsNothing(boolean closed, int status) {
    MadeUpRun run = faster(closed ? MadeUpRun.USERS : RATE, mix(status));

    assertThat(verdicts(run)).containsExactly(Status.UNDECIDED);
    assertThat(placed(run)).containsExactly("healthy");
    assertThat(run.summary()).contains("broken gets no place: ", "export requests", "none broken");
    assertThat(
            TrackerFiles.files(run.measured(), _ -> true, List.of()).get("bigger-is-better.json"))
        .contains("healthy")
        .doesNotContain("broken");
  }

  @Property(seed = "12", tries = 60)
  void noShareOfErrorsPastOnePercentBuysAClaim(
      @ForAll @IntRange(min = 11, max = 999) int failed, @ForAll boolean closed) {
    MadeUpRun run =
        faster(
            closed ? MadeUpRun.USERS : RATE,
            draft ->
                draft
                    .responded("page", 1000 - failed, 1, 200, 9)
                    .responded("page", failed, 0, 500, 9));

    assertThat(verdicts(run)).containsExactly(Status.UNDECIDED);
    assertThat(placed(run)).containsExactly("healthy");
  }

  @Test
  void theSameFiguresWinWhenTheWorkIsDone() {
    MadeUpRun run = faster(MadeUpRun.USERS, mix(200));

    assertThat(verdicts(run)).containsExactly(Status.HOLDS);
    assertThat(placed(run)).containsExactly("broken", "healthy");
  }

  @Test
  void aFlatteredFigureRefutesNothingAboutARivalButStillCountsAgainstItsOwner() {
    MadeUpRun run = faster(MadeUpRun.USERS, mix(404));
    run.claims.clear();
    var broken = MadeUpRun.of("broken", MadeUpRun.USERS);
    run.claim(
            "Rival", "throughput_rps", MadeUpRun.of("healthy", MadeUpRun.USERS), broken, 1.0, null)
        .claim("Floor", "throughput_rps", broken, null, 600.0, null)
        .claim("Failures", "failed_pct", broken, null, 4.0, null);

    assertThat(verdicts(run)).containsExactly(Status.UNDECIDED, Status.REFUTED, Status.HOLDS);
  }

  @Test
  void sheddingAllKindsAlikeUnderOverloadIsRankedOnGoodput() {
    MadeUpRun run =
        faster(
            RATE,
            mix(200)
                .andThen(
                    d -> d.responded("page", 475, 0, 503, 0).responded("export", 29, 0, 503, 0)));

    assertThat(verdicts(run)).containsExactly(Status.HOLDS);
    assertThat(Ranking.metric(run.measured(), run.measured().points().getFirst()))
        .isEqualTo(Metric.THROUGHPUT);
  }

  @Test
  void injectedErrorsAtLightLoadAreNoOverloadAndAreRankedOnLatency() {
    var run = new MadeUpRun();
    Map.of("quick", 4.0, "slow", 8.0)
        .forEach(
            (name, ms) ->
                add(
                    run,
                    name,
                    RATE,
                    180,
                    draft -> {
                      draft.responded("page", 900, ms, 200, 9).responded("page", 100, 0, 502, 0);
                      draft.injectedErrors = 100L;
                    }));

    assertThat(run.summary()).contains("quick has the lowest median latency", "none reached");
  }

  @Test
  void aFewStuckUsersAreNotASmallShareOfFailures() {
    // Two of four users wait 2.5 s of the 5 for a timeout, which is 0.02% of the requests.
    Load load = MadeUpRun.users(4);
    MadeUpRun run =
        add(new MadeUpRun(), "app", load, 2000, draft -> draft.ok(10_000, 1.5).timedOut(2, 2500))
            .claim("Tail", "latency_ms.p99", MadeUpRun.of("app", load), null, null, 50.0)
            .claim("Failures", "failed_pct", MadeUpRun.of("app", load), null, null, 0.1);

    assertThat(verdicts(run)).containsExactly(Status.UNDECIDED, Status.UNDECIDED);
    assertThat(run.summary()).contains("its users spent 25.0% of their time");
    assertThat(MeasurementText.text(run.measurements.getFirst())).contains("The users spent 25.0%");
  }

  @Test
  void evenOneBrieflyStuckUserHidesTheFarTail() {
    // One of 64 users for 2 s of the 5 is 0.6% of their time, which p99 leaves out and p99.9 not.
    var app = MadeUpRun.of("app", MadeUpRun.USERS);
    MadeUpRun run =
        add(
                new MadeUpRun(),
                "app",
                MadeUpRun.USERS,
                20_000,
                draft -> draft.ok(100_000, 3).timedOut(1, 2000))
            .claim("p99", "latency_ms.p99", app, null, null, 50.0)
            .claim("p99.9", "latency_ms.p999", app, null, null, 50.0);

    assertThat(verdicts(run)).containsExactly(Status.HOLDS, Status.UNDECIDED);
  }

  @Test
  void theRoundsThatSurviveAFailedTrialWinNoPlace() {
    MadeUpRun run = faster(MadeUpRun.USERS, mix(200));
    run.failures.add(new Failure("broken", Map.of(), 4, "it hangs", null, List.of(), false));

    assertThat(placed(run)).containsExactly("healthy");
  }

  @Test
  void aRunInWhichAllFailStillDrawsItsPages(@TempDir Path out) {
    MadeUpRun run =
        add(
            add(new MadeUpRun(), "a", MadeUpRun.USERS, 100, mix(404)),
            "b",
            MadeUpRun.USERS,
            900,
            mix(500));

    assertThat(placed(run)).isEmpty();
    assertThat(new Report(run.build()).write(out)).isEmpty();
    assertThat(run.summary()).contains("a gets no place", "b gets no place").doesNotContain("best");
  }

  @ParameterizedTest
  @EnumSource(names = {"COLD", "CONTENDED"})
  void aServerThatCouldNotDoItsBestDoesNotLose(Caution.Kind kind) {
    MadeUpRun run = add(new MadeUpRun(), "warm", MadeUpRun.USERS, 500, mix(200));
    add(
            run,
            "cold",
            MadeUpRun.USERS,
            200,
            mix(200).andThen(d -> d.cautions = List.of(new Caution(kind, "not steady"))))
        .claim("Slow", "throughput_rps", MadeUpRun.of("cold", MadeUpRun.USERS), null, null, 300.0)
        .claim(
            "Enough", "throughput_rps", MadeUpRun.of("cold", MadeUpRun.USERS), null, 150.0, null);

    assertThat(verdicts(run)).containsExactly(Status.UNDECIDED, Status.HOLDS);
    assertThat(run.summary()).contains("the gap to cold can't be judged").doesNotContain("trails");
  }

  @Test
  void everyOutputGivesTheStatusesAndSizes() {
    MadeUpRun run =
        add(
            new MadeUpRun(),
            "url",
            MadeUpRun.USERS,
            2,
            draft -> draft.responded("page", 10, 1, 302, 26));

    assertThat(MeasurementText.text(run.measurements.getFirst()))
        .contains("Status (count): 302 (10). Body, bytes: 26.", "A redirect is not followed");
    assertThat(run.summary()).contains("302 (30) 26", "A redirect is not followed");
    assertThat(run.comparedWith(run)).contains("url, first 302 (30) 26");
    assertThat(Markdown.render(ResultTables.page(run.measured(), true)))
        .contains("| 302 (30) | 26 |");
    assertThat(Csv.of(run.build())).contains("\"302: 10\"", ",26,");
  }

  @ParameterizedTest
  @CsvSource({"26, true", "1200, false"})
  void farSmallerAnswersAreAFinding(long bytes, boolean found) {
    MadeUpRun run =
        add(
            new MadeUpRun(),
            "url",
            MadeUpRun.USERS,
            200,
            draft -> draft.responded("page", 99, 5, 200, 2000));
    add(run, "command", MadeUpRun.USERS, 900, draft -> draft.responded("page", 99, 1, 200, bytes));

    assertThat(
            Findings.sentences(run.measured())
                .getLast()
                .startsWith("The answers of command have 26 bytes and those of url 2,000"))
        .isEqualTo(found);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 30})
  void aMemoryTrendNeedsTheSamplesForOne(int samples) {
    List<Moment> timeline =
        IntStream.rangeClosed(1, samples)
            .mapToObj(i -> new Moment(5.0 * i / samples, 10, 1.0, 1.0, 1.0, 100.0 * i, 0L))
            .toList();
    MadeUpRun run =
        add(
            new MadeUpRun(),
            "a",
            MadeUpRun.USERS,
            200,
            mix(200).andThen(d -> d.timeline = timeline));

    assertThat(run.charts().containsKey("memory")).isEqualTo(samples > 2);
  }

  @Test
  void aRankingThatIsTooCloseToCallOpensWithThat() {
    assertThat(
            Findings.sentences(
                new MadeUpRun()
                    .throughput("a", 520, 480, 505)
                    .throughput("b", 470, 515, 490)
                    .measured()))
        .singleElement()
        .asString()
        .startsWith("With 64 users, the highest throughput is too close to call between a and b");
  }

  @Test
  void aServerThatKeepsUpNearItsLimitHasThatBottleneck() {
    MadeUpRun run =
        add(
            new MadeUpRun(),
            "pool",
            RATE,
            200,
            mix(200).andThen(draft -> draft.limit = Draft.limit(208.3, "threads", null)));

    assertThat(Bottleneck.of(run.measured(), run.measured().cells().getFirst()))
        .isEqualTo(new Bottleneck("its threads", "96.0% of that limit"));
  }

  @Test
  void heavyCollectionIsAFinding() {
    Caution heavy = new Caution(Caution.Kind.COLLECTING, "it took 25% of the server's CPU time");
    MadeUpRun run =
        add(
            new MadeUpRun(),
            "a",
            MadeUpRun.USERS,
            200,
            mix(200).andThen(d -> d.cautions = List.of(heavy)));

    assertThat(Findings.sentences(run.measured()).getLast()).startsWith("Garbage collection took");
    assertThat(run.summary()).contains("25% of the server's CPU time");
  }

  @Test
  void outsideServersAreComparedInAbsoluteFiguresWhateverTheCalibration() {
    Consumer<Draft> requests = mix(200).andThen(d -> d.cpu = new Cpu(null, null, 0.0, 10.0, 900.0));
    MadeUpRun first = add(new MadeUpRun(), "command", MadeUpRun.USERS, 200, requests);
    MadeUpRun second = add(new MadeUpRun(), "command", MadeUpRun.USERS, 212, requests);
    second.roundsPerMs = 1.06 * first.roundsPerMs;

    assertThat(first.comparedWith(second))
        .contains("cores computed 6.0% faster", "req/s command 200", "212", "p50 ms command 5.00");
  }
}
