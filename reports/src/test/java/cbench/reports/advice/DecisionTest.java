package cbench.reports.advice;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.reports.analysis.BurstDrafts;
import cbench.reports.analysis.Draft;
import cbench.reports.analysis.MadeUpRun;
import cbench.reports.analysis.Ranking;
import cbench.reports.analysis.SampleRuns;
import cbench.reports.analysis.SearchDrafts;
import cbench.reports.analysis.Standing;
import cbench.reports.page.Markdown;
import cbench.reports.text.ResultTables;
import cbench.results.Load;
import cbench.results.Measurement.Jobs;
import cbench.results.metrics.Metric;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class DecisionTest {
  private static Ranking basis(MadeUpRun run) {
    return DecisionBasis.of(run.measured()).getFirst();
  }

  private static List<String> pools(MadeUpRun run) {
    return PoolSizeAdvice.sentences(run.measured(), basis(run));
  }

  private static Consumer<Draft> at(String db) {
    return draft -> draft.variables = Map.of("db", db);
  }

  @Test
  void capacityComesBeforeThroughputAndThroughputBeforeTheTail() {
    var run = new MadeUpRun();
    for (String name : List.of("a", "b")) {
      for (Load load : List.of(MadeUpRun.REST, MadeUpRun.percent(80), MadeUpRun.percent(20))) {
        run.add(SampleRuns.served(new Draft(name, 1, load), 490, 60, 1));
      }
      run.add(
          new Draft(name, 1, MadeUpRun.users(1))
              .ok(1200, 4)
              .with(draft -> draft.limit = Draft.limit(250, "users", 500.0)));
    }
    run.measurements.removeIf(m -> m.contender().equals("b") && m.load().fields().users() != null);
    assertThat(basis(run).label() + " " + basis(run).conditions())
        .isEqualTo("p99 latency at 80% load");
    run.throughput("a", 490).throughput("b", 480);
    assertThat(basis(run).metric()).isEqualTo(Metric.THROUGHPUT);
    assertThat(basis(run.with(SearchDrafts.of("a", 400))).metric()).isEqualTo(Metric.CAPACITY);
  }

  @Test
  void aServerThatShedsABurstDoesNotWinOnItsTail() {
    Ranking ranking =
        basis(
            new MadeUpRun()
                .with(BurstDrafts.of("shedding", 1400, 0.0, 0.0))
                .with(BurstDrafts.of("queueing", 0, 3.0, 3.0)));
    assertThat(ranking.metric()).isEqualTo(Metric.P99);
    assertThat(ranking.leader().contender()).isEqualTo("queueing");
    assertThat(Standing.entry(ranking, ranking.cells().getLast()).text()).isEqualTo("not known");
  }

  @Test
  void theTailIsTakenFromAnOpenLoopWhereThereIsOne() {
    MadeUpRun run =
        new MadeUpRun()
            .add(SampleRuns.served(new Draft("a", 1, MadeUpRun.percent(80)), 490, 60, 1))
            .add(
                new Draft("a", 1, MadeUpRun.users(1))
                    .ok(1200, 4)
                    .with(draft -> draft.limit = Draft.limit(250, "users", 500.0)));
    assertThat(basis(run).conditions()).isEqualTo("at 80% load");
  }

  @Test
  void aServerThatAnswersBeforeItWorksGetsNoPlace() {
    MadeUpRun run =
        new MadeUpRun()
            .throughput("a", 400, 400)
            .throughput("b", 200, 200)
            .rounds(
                "early",
                (draft, rps) -> {
                  draft.ok(2000, 1).throughput = rps;
                  draft.jobs = new Jobs(448, 900, 341);
                },
                600,
                600);
    assertThat(run.summary())
        .contains(
            "best a 400",
            "2 b 200",
            "none early",
            "early gets no place: it answers before the work is done, and its median job took 448 ms.")
        .doesNotContain("no such figure");
    assertThat(Markdown.render(ResultTables.page(run.measured(), true)).lines())
        .filteredOn(line -> line.contains("winner"))
        .singleElement()
        .asString()
        .startsWith("| a |");
  }

  @Test
  void aLargerPoolIsNotSuggestedWhereTheCpuIsTheLimit() {
    BiConsumer<Draft, Double> fill =
        (draft, rps) -> {
          draft.ok(2000, 4).throughput = rps;
          draft.limit = Draft.limit(rps, rps < 500 ? "threads" : "CPU", 500.0);
        };
    assertThat(
            pools(
                new MadeUpRun()
                    .rounds("pool[threads=1]", fill, 250, 250)
                    .rounds("pool[threads=8]", fill, 500, 500)))
        .containsExactly("For pool, no smaller size ties with its best, threads=8.");
  }

  @Test
  void thoseThatTieForTheBestAreNamedSoAndTheRestAreNumbered() {
    Ranking ranking =
        basis(
            new MadeUpRun()
                .throughput("a", 500, 500, 500)
                .throughput("b", 499, 498, 499)
                .throughput("c", 300, 300, 300)
                .throughput("noisy", 250, 290, 330)
                .throughput("last", 50, 50, 50));
    assertThat(ranking.cells())
        .extracting(cell -> Standing.entry(ranking, cell).text())
        .containsExactly("tied for best", "tied for best", "3", "3", "5");
  }

  @Test
  void theSmallestPoolMustReallyTie() {
    MadeUpRun run =
        new MadeUpRun()
            .throughput("pool[threads=64]", 490, 490, 490)
            .throughput("pool[threads=2]", 250, 250, 250)
            .throughput("pool[threads=4]", 470, 500, 485)
            .throughput("pool[threads=16/core]", 488, 489, 488)
            .throughput("pool[threads=virtual]", 100, 100, 100)
            .throughput("reactor", 600, 600, 600);
    assertThat(pools(run))
        .containsExactly(
            "For pool, threads=16/core is the smallest size that ties with its best, threads=64; threads=4 may be enough, but can't be told from it. With threads=16/core it trails reactor, which does best overall.");
    assertThat(
            pools(
                new MadeUpRun()
                    .throughput("pool[threads=1]", 250, 250)
                    .throughput("pool[threads=2]", 400, 400)))
        .containsExactly(
            "For pool, no smaller size ties with its best, threads=2; a larger one may do better still.");
  }

  @Test
  void theWinnerIsFollowedAlongAVariableInTheOrderOfItsValues() {
    MadeUpRun run =
        SearchDrafts.run()
            .with(SearchDrafts.of("pool", at("1s"), 50, 50, 50))
            .with(SearchDrafts.of("loop", at("1s"), 400, 400, 400))
            .with(SearchDrafts.of("pool", at("1ms"), 480, 480, 480))
            .with(SearchDrafts.of("loop", at("1ms"), 400, 400, 400))
            .with(SearchDrafts.of("pool", at("20ms"), 401, 401, 401))
            .with(SearchDrafts.of("loop", at("20ms"), 400, 400, 400));
    assertThat(run.summary())
        .contains(
            "On capacity, the lead changes hands with db: pool wins at 1ms; loop and pool tie at 20ms; loop wins at 1s.");
    assertThat(run.charts()).containsKey("winner-1");
  }

  @Test
  void aLeadThatNeverChangesIsSaidOnce() {
    MadeUpRun run = SearchDrafts.run();
    for (String db : List.of("1ms", "1s")) {
      run.with(SearchDrafts.of("a", at(db), 400, 300)).with(SearchDrafts.of("b", at(db), 300, 400));
    }
    assertThat(run.summary()).contains("On capacity, at every value of db, none is clearly ahead.");
  }

  @Test
  void oneRoundGivesFiguresAndBottlenecksButNoVerdict() {
    MadeUpRun run = SearchDrafts.run();
    for (String db : List.of("1ms", "1s")) {
      run.with(SearchDrafts.of("pool[threads=8]", at(db), 480))
          .with(SearchDrafts.of("pool[threads=1]", at(db), 100));
    }
    assertThat(run.summary())
        .contains("pool[threads=8] 480 CPU")
        .doesNotContain("Place", "wins", "size");
    assertThat(run.charts()).doesNotContainKey("winner-1");
  }
}
