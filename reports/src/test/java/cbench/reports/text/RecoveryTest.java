package cbench.reports.text;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.reports.analysis.BurstDrafts;
import cbench.reports.analysis.ClaimJudge;
import cbench.reports.analysis.MadeUpRun;
import cbench.reports.analysis.Verdict;
import cbench.reports.analysis.Verdict.Status;
import cbench.results.Course.Disturbance;
import org.junit.jupiter.api.Test;

class RecoveryTest {
  private static Verdict atMost(double seconds, MadeUpRun run) {
    run.claim(
        "It recovers", "recovery_s", MadeUpRun.of("a", BurstDrafts.BURST), null, null, seconds);
    return ClaimJudge.of(run.build()).getLast();
  }

  @Test
  void theFindingSaysWhoLostRequestsAndHowSoonEachRecovered() {
    MadeUpRun run =
        new MadeUpRun()
            .with(BurstDrafts.of("stuck", 0, null, null, null))
            .with(BurstDrafts.of("queueing", 0, 3.0, 3.25, 2.75))
            .with(BurstDrafts.of("shaky", 0, 4.0, null, 4.0))
            .with(BurstDrafts.of("shedding", 1400, 0.25, 0.25, 0.25));
    assertThat(run.summary())
        .contains(
            "Through phases of 200, 2,000 and 200 req/s, queueing, shaky and stuck answered every request, while shedding (35.0%) lost requests.",
            "After the burst, shedding recovered in 0.25 s and queueing in 3.00 s (2.38–3.62); shaky recovered in only some rounds; stuck had not recovered when the window ended, 5.00 s later. The quickest is clearly shedding.",
            "2: 2,000 req/s for 1 s stuck 492 ±2.5 4,041",
            "70.0% 4,200 failed")
        .doesNotContain("rest");
  }

  @Test
  void aRecoveryThatNeverCameLetsNoUpperBoundHold() {
    MadeUpRun never = new MadeUpRun().with(BurstDrafts.of("a", 0, null, null, null));
    assertThat(atMost(2, never).status()).isEqualTo(Status.REFUTED);
    assertThat(atMost(60, never).status()).isEqualTo(Status.UNDECIDED);
    Verdict once = atMost(60, new MadeUpRun().with(BurstDrafts.of("a", 0, 0.5, null, 0.5)));
    assertThat(once.status()).isEqualTo(Status.UNDECIDED);
    assertThat(once.why()).contains("is at least 2.00 s", "In 1 of 3 rounds a had not recovered");
    assertThat(atMost(1, new MadeUpRun().with(BurstDrafts.of("a", 0, 0.5, 0.5, 0.5))).status())
        .isEqualTo(Status.HOLDS);
  }

  @Test
  void aWindowThatEndsWithItsBurstShowsNoRecoveryOfZero() {
    MadeUpRun run = BurstDrafts.disturbed(new Disturbance("the burst", 10, 11, null));
    Verdict verdict = atMost(1, run);
    assertThat(verdict.status()).isEqualTo(Status.UNDECIDED);
    assertThat(verdict.why()).contains("is not known");
    assertThat(run.summary()).contains("left no time", "not recovered").doesNotContain("at once");
  }

  @Test
  void theLongestOfSeveralRecoveriesCountsAndEachIsShown() {
    MadeUpRun run =
        BurstDrafts.disturbed(
            new Disturbance("the stall of pay", 1, 2, 2.5),
            new Disturbance("the burst", 5, 6, 1.0));
    assertThat(atMost(2, run).status()).isEqualTo(Status.REFUTED);
    assertThat(run.summary()).contains("the stall of pay, 1–2 s a 2.50", "the burst, 5–6 s a 1.00");
  }

  @Test
  void aRecoveryIsComparedBetweenRuns() {
    MadeUpRun first = new MadeUpRun().with(BurstDrafts.of("a", 0, 1.0, 1.0, 1.25));
    MadeUpRun second = new MadeUpRun().with(BurstDrafts.of("a", 0, null, null, null));
    assertThat(first.comparedWith(second))
        .containsPattern("recovery s a 1.08 ±0.36 not recovered .* higher");
  }
}
