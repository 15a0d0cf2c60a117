package cbench.reports.analysis;

import static cbench.reports.analysis.MadeUpRun.USERS;
import static cbench.reports.analysis.Verdict.Status.HOLDS;
import static cbench.reports.analysis.Verdict.Status.REFUTED;
import static cbench.reports.analysis.Verdict.Status.UNDECIDED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cbench.results.Claim.Selector;
import cbench.results.Failure;
import cbench.results.Load;
import cbench.results.Measurement.Cpu;
import cbench.results.Measurement.Moment;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ClaimJudgeTest {
  private static final Selector A = MadeUpRun.of("a", USERS);
  private static final Selector B = MadeUpRun.of("b", USERS);

  private static Verdict judge(
      MadeUpRun run,
      String metric,
      Selector subject,
      Selector over,
      Double atLeast,
      Double atMost) {
    run.claims.clear();
    return ClaimJudge.of(run.claim("It is so", metric, subject, over, atLeast, atMost).build())
        .getFirst();
  }

  private static Verdict atMost(MadeUpRun run, String metric, double bound) {
    return judge(run, metric, first(run), null, null, bound);
  }

  private static Verdict atLeast(MadeUpRun run, String metric, double bound) {
    return judge(run, metric, first(run), null, bound, null);
  }

  private static MadeUpRun thrice(Consumer<Draft> fill) {
    return new MadeUpRun().rounds("a", (draft, _) -> fill.accept(draft), 0, 0, 0);
  }

  /** Returns three rounds in an open loop, where one request does not hold up the next. */
  private static MadeUpRun thriceAtARate(Consumer<Draft> fill) {
    var run = new MadeUpRun();
    for (int round = 1; round <= 3; round++) {
      run.add(new Draft("a", round, MadeUpRun.percent(80)).with(fill));
    }
    return run;
  }

  private static Selector first(MadeUpRun run) {
    return MadeUpRun.of("a", run.measurements.getFirst().load());
  }

  private static void assertUndecidable(Verdict verdict, String why) {
    assertThat(verdict.status()).isEqualTo(UNDECIDED);
    assertThat(verdict.why()).contains(why);
    assertThat(verdict.moreRoundsCouldDecide()).isFalse();
  }

  /** The truth lies just on the bound, where a wrong verdict is likeliest. */
  @Test
  void addedRoundsKeepWrongVerdictsUnderOneInTwenty() {
    var random = new Random(7);
    int runs = 1_000;
    int held = 0;
    for (int i = 0; i < runs; i++) {
      double[] values = DoubleStream.generate(() -> random.nextGaussian(500, 5)).limit(8).toArray();
      Verdict.Status status = UNDECIDED;
      for (int rounds = 3; rounds <= values.length && status == UNDECIDED; rounds++) {
        MadeUpRun run = new MadeUpRun().throughput("a", Arrays.copyOf(values, rounds));
        status = atLeast(run, "throughput_rps", 500).status();
      }
      held += status == HOLDS ? 1 : 0;
    }
    // With 95% intervals at every look, it would be about 8%.
    assertThat(100.0 * held / runs).isBetween(2.0, 5.0);
  }

  @Test
  void theIntervalDecidesAndNotTheMean() {
    MadeUpRun run = new MadeUpRun().throughput("a", 490, 500, 510);
    Verdict holds = atLeast(run, "throughput_rps", 470);
    assertThat(holds.status()).isEqualTo(HOLDS);
    assertThat(holds.measured().low()).isCloseTo(500 - 4.302653 * 10 / Math.sqrt(3), within(1e-3));
    assertThat(holds.why())
        .isEqualTo(
            "The throughput of a with 64 users is 500 req/s (95% interval 475–525, 3 rounds); the claim needs at least 470 req/s.");
    assertThat(atLeast(run, "throughput_rps", 530).status()).isEqualTo(REFUTED);
    Verdict open = atLeast(run, "throughput_rps", 480);
    assertThat(open.status()).isEqualTo(UNDECIDED);
    assertThat(open.moreRoundsCouldDecide()).isTrue();
  }

  @Test
  void oneRoundDecidesNothingEvenAgainstATrivialBound() {
    Verdict verdict = atLeast(new MadeUpRun().throughput("a", 500), "throughput_rps", 0);
    assertThat(verdict.status()).isEqualTo(UNDECIDED);
    assertThat(verdict.measured().value()).isEqualTo(500);
    assertThat(verdict.moreRoundsCouldDecide()).isTrue();
  }

  @Test
  void ratiosPairByRoundAndIgnoreRoundsThatOnlyOneSideHas() {
    MadeUpRun run =
        new MadeUpRun().throughput("a", 200, 400, 800, 5).throughput("b", 100, 200, 400);
    Verdict verdict = judge(run, "throughput_rps", A, B, 1.99, 2.01);
    assertThat(verdict.status()).isEqualTo(HOLDS);
    assertThat(verdict.rounds()).isEqualTo(3);
  }

  @Test
  void zeroesAboveGiveARatioAndBelowNone() {
    MadeUpRun run =
        new MadeUpRun()
            .rounds(
                "a", (draft, idle) -> draft.cpu = new Cpu(null, null, null, idle, null), 0, 0.2, 0)
            .rounds(
                "b",
                (draft, idle) -> draft.cpu = new Cpu(null, null, null, idle, null),
                50,
                51,
                49);
    assertThat(judge(run, "cpu.idle_pct", A, B, null, 0.1).status()).isEqualTo(HOLDS);
    assertUndecidable(judge(run, "cpu.idle_pct", B, A, 2.0, null), "no ratio");
  }

  @Test
  void missingAndInvalidDataNeverHold() {
    MadeUpRun run = new MadeUpRun().throughput("a", 500, 500, 500);
    assertUndecidable(atMost(run, "cpu.idle_pct", 100), "not measured");
    assertUndecidable(atMost(run, "nonsense", 100), "no metric called nonsense");
    assertUndecidable(
        judge(run, "throughput_rps", B, null, 1.0, null), "no valid measurement of b");
    assertUndecidable(
        judge(run, "throughput_rps", new Selector("a", Map.of(), USERS, "page"), null, 1.0, null),
        "one kind");
    assertUndecidable(
        atMost(
            thrice(draft -> draft.ok(2000, 4).problems = List.of("stalled")), "latency_ms.p50", 10),
        "no valid");
    assertUndecidable(
        atLeast(thrice(draft -> draft.timedOut(2000, 1000)), "latency_ms.p50", 10),
        "nothing was answered");
  }

  @Test
  void aCrashedTrialKeepsTheSurvivingRoundsFromVouching() {
    MadeUpRun run = new MadeUpRun().throughput("a", 500, 500);
    run.failures.add(new Failure("a", Map.of(), 3, "crashed", 137, List.of(), false));
    assertUndecidable(atLeast(run, "throughput_rps", 400), "A trial failed");
  }

  @Test
  void aPercentileNeedsTenSamplesBeyondIt() {
    assertThat(atMost(thrice(draft -> draft.ok(1000, 4)), "latency_ms.p99", 10).status())
        .isEqualTo(HOLDS);
    assertUndecidable(
        atMost(thrice(draft -> draft.ok(999, 4)), "latency_ms.p99", 10), "fewer than ten");
  }

  @Test
  void aHarnessBoundThroughputIsOnlyALowerBound() {
    MadeUpRun run = thrice(draft -> draft.ok(2000, 4).harnessBound().throughput = 500.0);
    assertThat(atLeast(run, "throughput_rps", 400).status()).isEqualTo(HOLDS);
    assertUndecidable(atMost(run, "throughput_rps", 600), "own limit");
    assertUndecidable(atLeast(run, "throughput_rps", 600), "own limit");
    assertUndecidable(atMost(run, "latency_ms.p50", 10), "own limit");
  }

  @Test
  void timeoutsMakeOnlyTheTailALowerBound() {
    MadeUpRun run = thriceAtARate(draft -> draft.ok(1800, 4).timedOut(200, 1000));
    assertThat(atMost(run, "latency_ms.p50", 5).status()).isEqualTo(HOLDS);
    assertThat(atLeast(run, "latency_ms.p95", 900).status()).isEqualTo(HOLDS);
    assertThat(atMost(run, "latency_ms.p95", 900).status()).isEqualTo(REFUTED);
    assertUndecidable(atMost(run, "latency_ms.p95", 2000), "lower bound");
    assertUndecidable(atMost(run, "latency_ms.mean", 2000), "lower bound");
  }

  @Test
  void unsentRequestsThatBarelyWaitedDoNotFlatterTheMedian() {
    MadeUpRun run = thriceAtARate(draft -> draft.unsent(800, 1).ok(400, 4).ok(800, 90));
    assertUndecidable(atMost(run, "latency_ms.p50", 5), "lower bound");
    assertThat(atMost(run, "latency_ms.p50", 100).status()).isEqualTo(HOLDS);
  }

  @Test
  void quickFailuresMissEveryLatencyTarget() {
    MadeUpRun run = thriceAtARate(draft -> draft.ok(700, 4).ok(500, 40).failed(800));
    assertThat(atMost(run, "latency_ms.p90", 100).status()).isEqualTo(REFUTED);
    assertThat(atMost(run, "latency_ms.p50", 50).status()).isEqualTo(HOLDS);
    assertUndecidable(atMost(run, "latency_ms.p50", 5), "failed");
    assertUndecidable(atMost(run, "latency_ms.mean", 100), "failed");
    assertThat(judge(run, "failed_pct", first(run), null, 40.0, 40.0).status()).isEqualTo(HOLDS);
  }

  @Test
  void wholeMillisecondsCannotDecideAFinerBound() {
    MadeUpRun run =
        new MadeUpRun()
            .with(r -> r.driver = "gatling")
            .rounds("a", (draft, ms) -> draft.ok(2000, ms), 4, 4, 4);
    assertUndecidable(atMost(run, "latency_ms.p50", 4.3), "whole milliseconds");
    assertThat(atMost(run, "latency_ms.p50", 6).status()).isEqualTo(HOLDS);
  }

  @Test
  void aClaimReadsItsOwnKindOfRequest() {
    var run = new MadeUpRun();
    for (int round = 1; round <= 2; round++) {
      run.add(
          new Draft("a", round, new Load.Rate(400, 80.0)).ok("fast", 100, 1).ok("slow", 900, 200));
    }
    var fast = new Selector("a", Map.of(), new Load.Rate(400, 80.0), "fast");
    assertThat(judge(run, "latency_ms.p50", fast, null, null, 2.0).status()).isEqualTo(HOLDS);
  }

  @Test
  void memoryGrowthIsTheLastSampleMinusTheFirst() {
    MadeUpRun run =
        thrice(
            draft ->
                draft.timeline =
                    Stream.of(null, 50.0, 90.0, 47.0, null)
                        .map(mb -> new Moment(1, 0, null, null, null, mb, null))
                        .toList());
    assertThat(judge(run, "memory_growth_mb", A, null, -3.0, -3.0).status()).isEqualTo(HOLDS);
  }
}
