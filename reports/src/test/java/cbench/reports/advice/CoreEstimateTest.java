package cbench.reports.advice;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.reports.analysis.Draft;
import cbench.reports.analysis.MadeUpRun;
import cbench.reports.analysis.SearchDrafts;
import cbench.results.LatencyTarget;
import cbench.results.Measurement;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CoreEstimateTest {
  private static CoreEstimate of(double wantedRps, MadeUpRun run) {
    var measured = run.measured();
    return CoreEstimate.of(measured, measured.cells().getFirst(), wantedRps);
  }

  private static MadeUpRun found(Consumer<Draft> change, double... capacities) {
    return SearchDrafts.run().with(SearchDrafts.of("a", change, capacities));
  }

  private static Consumer<Draft> option(String name, String value) {
    return draft -> {
      draft.options = Map.of(name, value);
      draft.pools = List.of(new Measurement.Pool(name, true, name.equals("threads")));
    };
  }

  @Test
  void coresAndMemoryGrowInStepWithTheRate() {
    assertThat(of(4000, found(draft -> draft.serverCores = 2, 400, 420, 380)))
        .isEqualTo(new CoreEstimate("20 (18–23)", 1000.0, ""));
    assertThat(of(2000, found(SearchDrafts.missed(null), 400, 400)).cores())
        .isEqualTo("5 or fewer");
  }

  @Test
  void nothingIsExtrapolatedDownwardsOrFromNothing() {
    assertThat(of(100, found(draft -> draft.serverCores = 4, 400, 400)))
        .isEqualTo(new CoreEstimate("4, as measured", 100.0, ""));
    assertThat(of(100, found(_ -> {}, 0, 0)).cores()).isEqualTo("no estimate");
    assertThat(of(900, found(draft -> draft.serverCores = null, 400, 400)).cores())
        .isEqualTo("no estimate");
  }

  @ParameterizedTest
  @ValueSource(strings = {"backend connections", "the lock", "threads"})
  void moreCoresDoNotLiftALimitThatStays(String bottleneck) {
    MadeUpRun run =
        found(SearchDrafts.limited(420, bottleneck).andThen(option("threads", "8")), 400, 400);
    assertThat(of(2000, run).cores()).isEqualTo("more would not help");
    assertThat(of(2000, run).memoryMb()).isNull();
    assertThat(of(2000, run).remark()).contains(bottleneck + " is 420 req/s");
    assertThat(of(410, run).cores()).isEqualTo("more may not help");
  }

  @Test
  void aPoolThatGrowsWithTheCoresScalesUntilABackendThatAnotherReached() {
    MadeUpRun run =
        found(SearchDrafts.limited(250, "threads").andThen(option("threads", "1/core")), 200, 200);
    assertThat(of(2000, run).cores()).isEqualTo("10");
    run.with(SearchDrafts.of("b", SearchDrafts.limited(450, "backend connections"), 400, 400));
    assertThat(of(2000, run).cores()).isEqualTo("more would not help");
  }

  @Test
  void aModelsOwnResourceIsNotTakenForTheLockByItsName() {
    MadeUpRun run =
        found(_ -> {}, 400, 400)
            .with(SearchDrafts.of("b", SearchDrafts.limited(250, "blocking threads"), 200, 200));
    assertThat(of(2000, run).cores()).isEqualTo("5");
  }

  @Test
  void aPoolOfConnectionsThatHadRoomStillCapsTheWantedRate() {
    var pool = Draft.limit(1500, "backend connections", null);
    MadeUpRun run =
        found(draft -> draft.limit = Draft.limit(500, "CPU", 500.0).withShared(pool), 400, 400);
    assertThat(of(1200, run).cores()).isEqualTo("3");
    assertThat(of(2000, run).remark()).contains("backend connections is 1,500 req/s");
  }

  @Test
  void oneLoopCannotUseMoreCoresThoughItsBottleneckIsTheCpu() {
    assertThat(of(2000, found(option("loops", "1"), 450, 450)).remark())
        .startsWith("only if loops=1 grows too");
    assertThat(of(2000, found(option("loops", "1/core"), 450, 450)).remark()).isEmpty();
  }

  @Test
  void anEstimateIsMarkedAsOne() {
    MadeUpRun run = found(_ -> {}, 400, 400);
    assertThat(run.summary()).doesNotContain("extrapolation");
    run.target = new LatencyTarget("latency_ms.p99", 50, 2000.0);
    assertThat(run.summary())
        .contains("capacity 400 the latency target 5 500", "an extrapolation to 2,000 req/s");
  }
}
