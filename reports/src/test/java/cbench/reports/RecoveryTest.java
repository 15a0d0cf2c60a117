package cbench.reports;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.reports.Verdict.Outcome;
import cbench.results.Course.Disturbance;
import org.junit.jupiter.api.Test;

class RecoveryTest {
  private static Verdict atMost(double seconds, Run run) {
    run.claim("It recovers", "recovery_s", Run.of("a", Courses.BURST), null, null, seconds);
    return Verdicts.of(run.build()).getLast();
  }

  @Test
  void theFindingSaysWhoLostRequestsAndHowSoonEachRecovered() {
    Run run =
        new Run()
            .with(Courses.of("stuck", 0, null, null, null))
            .with(Courses.of("queueing", 0, 3.0, 3.25, 2.75))
            .with(Courses.of("shaky", 0, 4.0, null, 4.0))
            .with(Courses.of("shedding", 1400, 0.25, 0.25, 0.25));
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
    Run never = new Run().with(Courses.of("a", 0, null, null, null));
    assertThat(atMost(2, never).outcome()).isEqualTo(Outcome.REFUTED);
    assertThat(atMost(60, never).outcome()).isEqualTo(Outcome.UNDECIDED);
    Verdict once = atMost(60, new Run().with(Courses.of("a", 0, 0.5, null, 0.5)));
    assertThat(once.outcome()).isEqualTo(Outcome.UNDECIDED);
    assertThat(once.why()).contains("is at least 2.00 s", "In 1 of 3 rounds a had not recovered");
    assertThat(atMost(1, new Run().with(Courses.of("a", 0, 0.5, 0.5, 0.5))).outcome())
        .isEqualTo(Outcome.HOLDS);
  }

  @Test
  void aWindowThatEndsWithItsBurstShowsNoRecoveryOfZero() {
    Run run = Courses.disturbed(new Disturbance("the burst", 10, 11, null));
    Verdict verdict = atMost(1, run);
    assertThat(verdict.outcome()).isEqualTo(Outcome.UNDECIDED);
    assertThat(verdict.why()).contains("is not known");
    assertThat(run.summary()).contains("left no time", "not recovered").doesNotContain("at once");
  }

  @Test
  void theLongestOfSeveralRecoveriesCountsAndEachIsShown() {
    Run run =
        Courses.disturbed(
            new Disturbance("the stall of pay", 1, 2, 2.5),
            new Disturbance("the burst", 5, 6, 1.0));
    assertThat(atMost(2, run).outcome()).isEqualTo(Outcome.REFUTED);
    assertThat(run.summary()).contains("the stall of pay, 1–2 s a 2.50", "the burst, 5–6 s a 1.00");
  }

  @Test
  void aRecoveryIsComparedBetweenRuns() {
    Run first = new Run().with(Courses.of("a", 0, 1.0, 1.0, 1.25));
    Run second = new Run().with(Courses.of("a", 0, null, null, null));
    assertThat(first.comparedWith(second))
        .containsPattern("recovery s a 1.08 ±0.36 not recovered .* higher");
  }
}
