package cbench.reports.advice;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.reports.analysis.Draft;
import cbench.reports.analysis.MadeUpRun;
import cbench.reports.analysis.SearchDrafts;
import cbench.results.LatencyTarget;
import cbench.results.Sizing;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class SizingAdviceTest {
  private static MadeUpRun measured(double wanted, Consumer<Draft> change) {
    MadeUpRun run = SearchDrafts.run().with(SearchDrafts.of("a", change, 400, 400));
    run.target = new LatencyTarget("latency_ms.p99", 50, wanted);
    return run;
  }

  private static MadeUpRun simulated(double capacity) {
    MadeUpRun run = measured(2000, _ -> {});
    var fleet =
        new Sizing.Fleet(
            6,
            1,
            Map.of("threads", 9),
            List.of(new Sizing.Backend("db", 4, 10, 8, 20, 5000.0)),
            41,
            Draft.limit(2950, "CPU", null),
            new Sizing.Loss(44.0, null),
            new Sizing.Confirmation("./cbench run s.yaml", 1, 420));
    run.sizings = List.of(new Sizing("a", Map.of(), capacity, fleet));
    return run;
  }

  @Test
  void aSimulatedFleetIsGivenWithItsLimitsAndItsCommand() {
    assertThat(simulated(420).summary())
        .contains(
            "25% more as headroom",
            "a needs 6 instances of 1 core, each with threads=9, db.pool=4.",
            "only if the backend db serves 20 calls at once",
            "The first limit is CPU, at 2,950 req/s.",
            "gives out at 5,000 req/s however many there are",
            "the target is still met",
            "./cbench run s.yaml");
  }

  @Test
  void aSimulationThatTheMeasurementContradictsSizesNothing() {
    assertThat(simulated(480).summary())
        .contains(
            "a needs 7 instances as the scenario gives it",
            "a capacity of 480 req/s, which is too far")
        .doesNotContain("threads=9");
  }

  @Test
  void copiesOfAMeasuredServerHaveHeadroomAndNameASharedLimit() {
    assertThat(measured(300, _ -> {}).summary())
        .contains("needs 1 instance as", "nothing is served");
    assertThat(measured(500, _ -> {}).summary())
        .contains("needs 2 instances as", "the others can serve 400 req/s. Run 3 to survive that.");
    assertThat(measured(2000, SearchDrafts.limited(420, "backend connections")).summary())
        .contains("The limit set by backend connections is 420 req/s.");
  }

  @Test
  void nothingIsSizedWithoutAWantedRate() {
    assertThat(SearchDrafts.run().with(SearchDrafts.of("a", 400, 400)).summary())
        .doesNotContain("Sizing");
  }
}
