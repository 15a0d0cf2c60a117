package cbench.reports.output;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.reports.analysis.Draft;
import cbench.reports.analysis.MadeUpRun;
import cbench.reports.analysis.SampleRuns;
import cbench.results.Load;
import cbench.results.Measurement.Cpu;
import cbench.results.Measurement.Jobs;
import cbench.results.metrics.Metric;
import java.util.List;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

class TerminalSummaryTest {
  @Test
  void eachColumnShowsItsOwnFigure() {
    MadeUpRun run =
        new MadeUpRun()
            .rounds(
                "a",
                (draft, rps) -> {
                  draft.ok(1000, 4).ok(1000, 7).ok(100, 30).throughput = rps;
                  draft.limit = Draft.limit(500, "backend connections", null);
                  draft.cpu = new Cpu(61.0, 2.0, 3.0, 34.0, 2035.0);
                  draft.memory = 71.5;
                },
                399,
                400,
                401);
    assertThat(run.summary())
        .contains(
            "req/s limit % of it p50 ms p99 ms idle % MB a 400 ±2.5 500 backend connections 80.0 7.00 30.0 34.0 71.5");
  }

  @Test
  void theFindingSaysWhoTiesWhoTrailsAndWhatIsTooClose() {
    MadeUpRun run =
        new MadeUpRun()
            .throughput("slow", 250, 250, 250)
            .throughput("best", 500, 500, 500)
            .throughput("level", 498, 499, 497)
            .throughput("noisy", 440, 490, 520);
    assertThat(run.summary())
        .contains(
            "With 64 users, best and level tie for the highest throughput, about 500 req/s; the gap to noisy is too close to call; slow trails at 250 req/s, or 0.500×");
  }

  @Test
  void aFindingSaysWhatFlattersItsLeader() {
    Load load = MadeUpRun.percent(150);
    MadeUpRun shedding =
        new MadeUpRun()
            .claim(
                "It is quick", "latency_ms.p50", MadeUpRun.of("bounded", load), null, null, 45.0);
    for (int round = 1; round <= 2; round++) {
      shedding
          .add(new Draft("bounded", round, load).ok(660, 36).failed(340))
          .add(new Draft("unbounded", round, load).ok(1000, 869));
    }
    assertThat(shedding.summary())
        .contains(
            "bounded has the lowest median latency",
            "That leaves out the failed requests of bounded (34.0%).");
    MadeUpRun held =
        new MadeUpRun()
            .throughput("b", 250, 250)
            .rounds("a", (draft, rps) -> draft.harnessBound().throughput = rps, 500, 500);
    assertThat(held.summary()).contains("The harness held back a, which may do better.");
  }

  @Test
  void oneFailureInAMillionIsNotRoundedToNone() {
    assertThat(
            new MadeUpRun()
                .rounds("a", (draft, ms) -> draft.ok(1_000_000, ms).failed(1), 4)
                .summary())
        .contains("under 0.01% 1 failed");
  }

  @Test
  void oneRoundRanksNobody() {
    assertThat(new MadeUpRun().throughput("a", 500).throughput("b", 250).summary())
        .contains("one round gives no ranking")
        .doesNotContain("highest", "trails", "±");
  }

  @Test
  void aHarnessBoundContenderIsNotCalledSlower() {
    MadeUpRun run =
        new MadeUpRun()
            .throughput("a", 500, 500)
            .rounds("b", (draft, rps) -> draft.harnessBound().throughput = rps, 250, 250);
    assertThat(run.summary())
        .contains("the gap to b can't be judged", "b (harness-bound)")
        .doesNotContain("trails");
  }

  @Test
  void percentilesPoolTheRoundsAndNeedTenSamplesBeyond() {
    BiConsumer<Draft, Double> fill = (draft, ms) -> draft.ok(ms < 2 ? 700 : 150, ms);
    assertThat(new MadeUpRun().rounds("a", fill, 1, 50, 90).summary())
        .contains("p50 ms p99 ms a 1.00 90.0");
    assertThat(new MadeUpRun().rounds("a", fill, 1, 50).summary())
        .contains("p50 ms p95 ms a 1.00 50.0")
        .doesNotContain("p99");
  }

  @Test
  void thePooledMeanWeighsEachRoundByItsRequests() {
    MadeUpRun run =
        new MadeUpRun()
            .rounds("a", (draft, ms) -> draft.ok(ms < 2 ? 900 : 100, ms).failed(500), 1, 101);
    assertThat(run.measured().cells().getFirst().text(Metric.MEAN, null)).isEqualTo("11.0 ms");
  }

  @Test
  void discardedMeasurementsEnterNoFigure() {
    MadeUpRun run =
        new MadeUpRun()
            .throughput("a", 500, 500)
            .add(
                new Draft("a", 2, MadeUpRun.USERS)
                    .ok(2000, 777)
                    .with(
                        draft -> {
                          draft.throughput = 1.0;
                          draft.problems = List.of("stalled");
                        }));
    assertThat(run.summary())
        .contains(
            "a 500 ±0.0 4.00 4.00",
            "1 invalid measurement was discarded and taken again (stalled)");
  }

  @Test
  void troubleIsSaidAndFitsTheWidth() {
    MadeUpRun run =
        SampleRuns.troubled()
            .with(r -> r.driver = "gatling")
            .throughput("a-very-long-name-".repeat(9), 1, 2);
    assertThat(run.summary())
        .contains(
            "incomplete",
            "exit code 137",
            "OutOfMemoryError",
            "≥",
            "90 timed out",
            "120 failed",
            "whole milliseconds",
            "shared its core",
            "No valid one replaces pool");
    assertThat(new Report(run.build()).terminalText().lines())
        .allMatch(line -> line.length() <= 100);
  }

  @Test
  void anEarlyAnswerIsAFootnoteSoThatItsRowStaysOnOneLine() {
    BiConsumer<Draft, Double> served =
        (draft, rps) -> {
          draft.ok(2000, 1).throughput = rps;
          draft.limit = Draft.limit(392, "workers", null);
          draft.cpu = new Cpu(8.0, 9.0, 0.0, 83.0, 400.0);
          draft.memory = 250.0;
        };
    MadeUpRun run =
        new MadeUpRun()
            .rounds("direct", served, 380, 381)
            .rounds(
                "on-enqueue",
                served.andThen((draft, _) -> draft.jobs = new Jobs(448, 900, 341)),
                600,
                601);
    assertThat(new Report(run.build()).terminalText())
        .containsPattern("on-enqueue\\* +601 .* 448 +83.0 +250\n\n  \\* answers before it works\n");
  }

  @Test
  void namesCannotSteerTheTerminal() {
    assertThat(new MadeUpRun().throughput("a\u001b[2J", 1, 2).summary())
        .contains("[2J")
        .doesNotContain("\u001b");
  }

  @Test
  void aLoneMeasurementAccountsForEveryRequest() {
    var draft =
        new Draft("http://127.0.0.1:8080/", 1, MadeUpRun.USERS)
            .ok(900, 4)
            .failed(7)
            .timedOut(100, 1000)
            .with(d -> d.throughput = 180.0);
    assertThat(MeasurementText.text(draft.build()).replaceAll("\\s+", " "))
        .contains(
            "900 of 1,007 requests ok (7 failed, 100 timed out), 180 req/s",
            "p95 p99 max",
            "≥4.00 ≥4.00 ≥1,000")
        .doesNotContain("p99.9");
    assertThat(MeasurementText.text(new Draft("url", 1, MadeUpRun.REST).build()))
        .contains("0 of 0 requests");
  }
}
