package cbench.reports.gate;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.reports.analysis.Draft;
import cbench.reports.analysis.MadeUpRun;
import cbench.reports.output.Report;
import cbench.reports.text.GateText;
import cbench.results.Gate;
import cbench.results.Load;
import cbench.results.Measurement;
import cbench.results.metrics.Metric;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Each kind of change that a gate must see, or must not hold against the candidate. */
final class GateCriteriaTest {
  private static final Load RATE = new Load.Rate(200);

  private static MadeUpRun pairs(
      int pairs, Load load, Consumer<Draft> baseline, Consumer<Draft> candidate) {
    var run = new MadeUpRun();
    run.gate =
        new Gate(
            List.of(new Gate.Match("url", "command")),
            5,
            List.of(),
            300,
            60,
            List.of(),
            null,
            null);
    for (int round = 1; round <= pairs; round++) {
      run.add(new Draft("url", round, load).with(costs(500)).with(baseline));
      run.add(new Draft("command", round, load).with(costs(500)).with(candidate));
    }
    return run;
  }

  private static Consumer<Draft> costs(double cpuMicros) {
    return draft -> {
      draft.throughput = 1000.0;
      draft.cpu = new Measurement.Cpu(null, null, 0.0, 1.0, cpuMicros);
    };
  }

  private static Consumer<Draft> pages(int count, double ms) {
    return draft -> draft.responded("page", count, ms, 200, 2000);
  }

  private static Consumer<Draft> exports(int count, double ms, int status) {
    return draft -> draft.responded("export", count, ms, status, 2000);
  }

  private static Consumer<Draft> counted(Metric metric, double value) {
    return pages(400, 5).andThen(draft -> draft.counters.put(metric, value));
  }

  private static Consumer<Draft> growing(double megabytes) {
    return pages(400, 5)
        .andThen(draft -> draft.timeline = List.of(moment(1, 100), moment(2, 100 + megabytes)));
  }

  private static Measurement.Moment moment(double seconds, double megabytes) {
    return new Measurement.Moment(seconds, 200, 5.0, 5.0, 5.0, megabytes, 0L);
  }

  /** Returns the verdict as the terminal gives it, on one line. */
  private static String text(MadeUpRun run) {
    return new Report(run.build()).terminalText().replaceAll("\\s+", " ").strip();
  }

  @Test
  void aMedianOfFewRequestsIsJudged() {
    assertThat(text(pairs(4, RATE, pages(15, 40), pages(15, 80))))
        .startsWith("Regression")
        .contains("Median latency at 200 req/s: 40.0 → 80.0 ms");
  }

  @Test
  void aRareKindIsNamed() {
    assertThat(
            text(
                pairs(
                    4,
                    RATE,
                    pages(380, 5).andThen(exports(20, 20, 200)),
                    pages(380, 5).andThen(exports(20, 500, 200)))))
        .startsWith("Regression")
        .contains("Median latency of export requests at 200 req/s: 20.0 → 500 ms");
  }

  @Test
  void aKindThatWasNeverSentPreventsAPass() {
    Consumer<Draft> both = pages(400, 5).andThen(draft -> draft.ok("export", 0, 0));
    MadeUpRun run = pairs(4, RATE, both, both);
    assertThat(text(run))
        .startsWith("Undecided")
        .contains("export requests at 200 req/s can't be judged: no such request was sent");
    assertThat(GateVerdict.of(run.build()).wantsMore()).isFalse();
  }

  @Test
  void theTailIsTheHighestPercentileThatTheSamplesSupport() {
    assertThat(text(pairs(4, RATE, pages(400, 5), pages(280, 5).andThen(pages(120, 205)))))
        .startsWith("Regression")
        .contains("p95 latency at 200 req/s: 5.00 → 205 ms");
    assertThat(text(pairs(4, RATE, pages(400, 5), pages(280, 5).andThen(pages(120, 7)))))
        .startsWith("Pass");
  }

  @Test
  void moreFailuresThanAFailingBaselineHas() {
    IntFunction<Consumer<Draft>> failing =
        count ->
            draft ->
                pages(600 - count, 5)
                    .accept(draft.responded("page", count + draft.round % 2, 0, 503, 2000));
    assertThat(text(pairs(5, RATE, failing.apply(2), failing.apply(15))))
        .startsWith("Regression")
        .contains("Share not answered correctly");
    assertThat(text(pairs(5, RATE, failing.apply(2), failing.apply(3)))).startsWith("Pass");
  }

  @ParameterizedTest
  @CsvSource({
    "302, 2000, 302 in place of 200",
    "200, 26, '2,000 → 26 B'",
    "200, 9000, '2,000 → 9,000 B'"
  })
  void otherAnswersAreARegressionUnlessTheyAreAccepted(int status, int bytes, String words) {
    MadeUpRun run =
        pairs(4, RATE, pages(400, 5), draft -> draft.responded("page", 400, 1, status, bytes));
    assertThat(text(run))
        .startsWith("Regression")
        .contains("The answers changed.", words, "--accept-answers");
    run.gate = run.gate.withAcceptAnswers(true);
    assertThat(text(run)).startsWith("Pass").contains("accepted");
  }

  @Test
  void aNewEndpointIsLeftOutWithThePairThatFoundIt() {
    Consumer<Draft> lacking =
        pages(380, 5)
            .andThen(
                draft -> {
                  if (draft.round == 1) {
                    exports(20, 1, 404).accept(draft);
                  }
                });
    Consumer<Draft> serving =
        pages(380, 5)
            .andThen(
                draft -> {
                  if (draft.round == 1) {
                    exports(20, 200, 200).andThen(costs(900)).accept(draft);
                  }
                });
    assertThat(text(pairs(4, MadeUpRun.USERS, lacking, serving))).startsWith("Undecided");
    assertThat(text(pairs(5, MadeUpRun.USERS, lacking, serving)))
        .startsWith("Pass")
        .contains("does not know the export requests");
  }

  @Test
  void memoryThatGrowsOrStays() {
    assertThat(text(pairs(4, RATE, growing(1), growing(79))))
        .startsWith("Regression")
        .contains("1.00 → 79.0 MB, +78.0 MB");
    assertThat(text(pairs(4, RATE, growing(-3), growing(4)))).startsWith("Pass");
    assertThat(text(pairs(4, RATE, counted(Metric.LIVE_HEAP, 20), counted(Metric.LIVE_HEAP, 60))))
        .startsWith("Regression")
        .contains("Live heap");
  }

  @Test
  void countsShowAsTheyAre() {
    assertThat(
            text(
                pairs(
                    4,
                    RATE,
                    counted(Metric.OUTBOUND_CALLS, 1.002),
                    counted(Metric.OUTBOUND_CALLS, 11.01))))
        .startsWith("Regression")
        .contains("1 → 11 calls per request");
    assertThat(
            text(
                pairs(
                    4, RATE, counted(Metric.OUTBOUND_CALLS, 0), counted(Metric.OUTBOUND_CALLS, 1))))
        .startsWith("Regression")
        .contains("0 → 1 call per request");
    assertThat(
            text(
                pairs(
                    4, RATE, counted(Metric.OUTBOUND_CALLS, 0), counted(Metric.OUTBOUND_CALLS, 0))))
        .startsWith("Pass");
    assertThat(text(pairs(4, RATE, counted(Metric.ALLOCATED, 9000), pages(400, 5))))
        .startsWith("Undecided")
        .contains("Allocation per request at 200 req/s can't be judged");
    assertThat(text(pairs(4, RATE, counted(Metric.OUTBOUND_CALLS, 1), pages(400, 5))))
        .startsWith("Undecided")
        .containsIgnoringWhitespaces("command or another program kept opening connections");
  }

  @Test
  void anOutlyingPairBringsMorePairsAndIsShown() {
    Consumer<Draft> slowOnce =
        pages(400, 5).andThen(draft -> costs(draft.round == 3 ? 1000 : 500).accept(draft));
    MadeUpRun seven = pairs(7, RATE, pages(400, 5), slowOnce);
    assertThat(text(seven))
        .startsWith("Undecided")
        .contains("500 → 500 µs per request, +0.00%", "in pair 3 it was 1,000 µs against 500 µs");
    assertThat(GateVerdict.of(seven.build()).wantsMore()).isTrue();
    assertThat(text(pairs(12, RATE, pages(400, 5), slowOnce)))
        .startsWith("Pass")
        .contains("in pair 3 it was 1,000 µs");
    Consumer<Draft> oneInFour =
        pages(400, 5).andThen(draft -> costs(draft.round % 4 == 3 ? 1000 : 500).accept(draft));
    IntStream.rangeClosed(4, 40)
        .forEach(
            pairs ->
                assertThat(
                        GateVerdict.of(pairs(pairs, RATE, pages(400, 5), oneInFour).build())
                            .outcome())
                    .isNotEqualTo(GateVerdict.Outcome.PASS));
  }

  @ParameterizedTest
  @EnumSource(names = {"COLD", "COMPILING"})
  void coldServersGiveNoVerdict(Measurement.Caution.Kind kind) {
    Consumer<Draft> cold =
        pages(400, 5).andThen(draft -> draft.cautions = List.of(new Measurement.Caution(kind, "")));
    assertThat(text(pairs(9, RATE, cold, cold)))
        .startsWith("Undecided")
        .contains("has not warmed up");
    assertThat(text(pairs(9, RATE, pages(400, 5), cold.andThen(costs(900)))))
        .startsWith("Undecided");
  }

  @Test
  void inAClosedLoopTheMeanDecides() {
    assertThat(text(pairs(4, MadeUpRun.USERS, pages(90, 6), pages(80, 1).andThen(pages(10, 100)))))
        .startsWith("Regression")
        .contains("Mean latency")
        .doesNotContain("median");
  }

  @Test
  void theMethodsThatGrewStandBeforeTheTable() {
    MadeUpRun run = pairs(4, RATE, pages(400, 5), pages(400, 5).andThen(costs(550)));
    run.gate =
        run.gate.withProfiles(
            List.of(
                new Gate.Profile(
                    "command",
                    Metric.CPU_PER_REQUEST.key(),
                    List.of(new Gate.MethodCost("shop.Cart.<init>", 0, 50)),
                    "profiles/a.html")));
    assertThat(GateText.markdown(run.build()))
        .containsSubsequence(
            "Regression",
            "CPU per request",
            "shop.Cart.\\<init\\>",
            "(./profiles/a.html)",
            "Verdict");
  }
}
