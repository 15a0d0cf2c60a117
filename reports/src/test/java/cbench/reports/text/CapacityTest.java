package cbench.reports.text;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.reports.analysis.BurstDrafts;
import cbench.reports.analysis.ClaimJudge;
import cbench.reports.analysis.Draft;
import cbench.reports.analysis.MadeUpRun;
import cbench.reports.analysis.Ranking;
import cbench.reports.analysis.SampleRuns;
import cbench.reports.analysis.SearchDrafts;
import cbench.reports.analysis.Verdict;
import cbench.reports.analysis.Verdict.Status;
import cbench.reports.compare.Comparison;
import cbench.reports.output.Csv;
import cbench.results.LatencyTarget;
import cbench.results.Load;
import cbench.results.metrics.Metric;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class CapacityTest {
  private static MadeUpRun pair() {
    return SearchDrafts.run()
        .with(SearchDrafts.of("a", 450, 452, 448))
        .with(SearchDrafts.of("b", 200, 201, 199));
  }

  private static Verdict judged(MadeUpRun run, Double atLeast, Double atMost) {
    run.claims.clear();
    run.claim(
        "It is so",
        "capacity_rps",
        MadeUpRun.of("a", new Load.CapacitySearch()),
        null,
        atLeast,
        atMost);
    return ClaimJudge.of(run.build()).getFirst();
  }

  @Test
  void contendersAreRankedOnCapacityAndOnNothingElseThere() {
    assertThat(pair().summary())
        .contains(
            "With p99 latency at most 50 ms, a has the highest capacity, 450 req/s (90.0% of the limit set by CPU); b trails at 200 req/s",
            "a 450 ±5.0 500 CPU 90.0", "confirmed by a probe of 10 s")
        .doesNotContain("rest");
    var measured = pair().measured();
    assertThat(Ranking.of(measured, measured.points().getFirst(), Metric.P99, null)).isEmpty();
    MadeUpRun claimed =
        pair()
            .claim(
                "a is quicker",
                "latency_ms.p50",
                MadeUpRun.of("a", new Load.CapacitySearch()),
                MadeUpRun.of("b", new Load.CapacitySearch()),
                null,
                2.0);
    assertThat(ClaimJudge.of(claimed.build()).getFirst().status()).isEqualTo(Status.UNDECIDED);
  }

  @Test
  void aSearchThatTheHarnessEndedProvesOnlyALowerBound() {
    MadeUpRun run =
        SearchDrafts.run().with(SearchDrafts.of("a", SearchDrafts.missed(null), 450, 452, 448));
    assertThat(judged(run, 400.0, null).status()).isEqualTo(Status.HOLDS);
    assertThat(judged(run, null, 400.0).status()).isEqualTo(Status.REFUTED);
    assertThat(judged(run, 500.0, null).status()).isEqualTo(Status.UNDECIDED);
    Verdict atMost = judged(run, null, 500.0);
    assertThat(atMost.status()).isEqualTo(Status.UNDECIDED);
    assertThat(atMost.why()).contains("is at least 450 req/s", "the harness gave out before a did");
    assertThat(run.summary()).contains("a ≥450");
  }

  @Test
  void aCoarseSearchProvesNoUpperBoundInsideItsLastStep() {
    MadeUpRun coarse =
        SearchDrafts.run().with(SearchDrafts.of("a", SearchDrafts.missed(450.0), 300, 300, 300));
    assertThat(judged(coarse, null, 350.0).why()).contains("not find the capacity precisely");
    assertThat(judged(coarse, null, 450.0).status()).isEqualTo(Status.HOLDS);
    assertThat(
            judged(SearchDrafts.run().with(SearchDrafts.of("a", 300, 300, 300)), null, 350.0)
                .status())
        .isEqualTo(Status.HOLDS);
  }

  @Test
  void nobodyWinsWhereNobodyMetTheTarget() {
    MadeUpRun run =
        SearchDrafts.run().with(SearchDrafts.of("a", 0, 0)).with(SearchDrafts.of("b", 0, 0));
    assertThat(run.summary())
        .contains("no contender has any capacity")
        .doesNotContain("highest", "tie", "confirmed by");
    assertThat(judged(run, 100.0, null).status()).isEqualTo(Status.REFUTED);
  }

  @Test
  void aCapacityLiesOnNoAxisOfLoad() {
    MadeUpRun run = pair();
    for (String name : List.of("a", "b")) {
      run.add(SampleRuns.served(new Draft(name, 1, MadeUpRun.percent(20)), 490, 60, 1));
      run.add(BurstDrafts.burst(name, 1, 0, 1.0));
    }
    assertThat(run.charts()).doesNotContainKeys("keeping-up", "giving-out");
  }

  @Test
  void runsAreComparedOnCapacityOnlyUnderTheSameTarget() {
    assertThat(pair().comparedWith(pair()))
        .contains("capacity req/s a 450 ±5.0 450 ±5.0", "1 held")
        .doesNotContain("p50");
    MadeUpRun stricter =
        pair().with(run -> run.target = new LatencyTarget("latency_ms.p99", 20, null));
    assertThat(Comparison.of(pair().build(), stricter.build()).comparable()).isFalse();
    Consumer<Draft> twoCores =
        draft -> {
          draft.serverCores = 2;
          draft.limit = Draft.limit(1000, "CPU", 1000.0);
        };
    MadeUpRun larger = SearchDrafts.run().with(SearchDrafts.of("a", twoCores, 900, 904, 896));
    assertThat(pair().comparedWith(larger))
        .contains("% of limit a 90.0 ±1.0 90.0 ±1.0")
        .doesNotContain("900");
  }

  @Test
  void theCsvHasCapacitiesPhasesAndRecoveries() {
    MadeUpRun run =
        SearchDrafts.run().with(SearchDrafts.of("a", 400)).with(BurstDrafts.of("a", 0, 1.5, null));
    List<String> lines = Csv.of(run.build()).replace("\"", "").lines().toList();
    assertThat(lines.getFirst())
        .contains("jobs.backlog,capacity_rps,recovery_s,response_bytes")
        .contains("problems,load.phases,load.capacity,capacity.missed_rps");
    assertThat(lines.get(1))
        .startsWith("a,,,,")
        .containsPattern(",400,+500,CPU,")
        .endsWith(",,true,412,,0");
    assertThat(lines.get(2))
        .containsPattern(",,1.5,+500,CPU,")
        .endsWith(",200 for 5s; 2000 for 1s; 200 for 5s,,,,0");
    assertThat(lines.get(3)).containsPattern(",,Inf,+500,CPU,");
  }
}
