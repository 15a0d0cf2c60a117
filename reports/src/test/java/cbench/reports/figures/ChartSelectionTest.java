package cbench.reports.figures;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import cbench.reports.advice.SweepAxis;
import cbench.reports.analysis.BurstDrafts;
import cbench.reports.analysis.MadeUpRun;
import cbench.reports.analysis.SampleRuns;
import cbench.reports.analysis.SearchDrafts;
import cbench.reports.charts.Axis.Scale;
import cbench.reports.charts.Chart;
import cbench.reports.charts.Panel.Bar;
import cbench.reports.charts.Panel.DataPoint;
import cbench.reports.charts.Panel.Line;
import cbench.reports.charts.Panel.LinePanel;
import cbench.reports.charts.Panel.RowPanel;
import cbench.reports.charts.Panel.Shade;
import cbench.reports.charts.Style;
import cbench.results.Claim.Selector;
import cbench.results.Course.Disturbance;
import cbench.results.Gate;
import cbench.results.Measurement.Cpu;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ChartSelectionTest {
  private static final MadeUpRun BASELINE = SampleRuns.baseline(2, 1);

  private static String firstChart(
      MadeUpRun measured, String metric, Selector subject, Selector over) {
    var run = new MadeUpRun();
    run.measurements.addAll(measured.measurements);
    return (metric == null ? run : run.claim("It is so", metric, subject, over, 1.0, null))
        .charts()
        .firstEntry()
        .getKey();
  }

  @Test
  void theMainClaimChoosesTheLeadingChart() {
    Selector reactor = MadeUpRun.of("reactor", MadeUpRun.USERS);
    assertThat(firstChart(BASELINE, null, null, null)).isEqualTo("cpu");
    assertThat(firstChart(BASELINE, "cpu.idle_pct", reactor, null)).isEqualTo("cpu");
    assertThat(
            firstChart(
                BASELINE, "throughput_rps", reactor, MadeUpRun.of("fork-pool", MadeUpRun.USERS)))
        .isEqualTo("claim");
    assertThat(
            firstChart(
                BASELINE,
                "latency_ms.p90",
                reactor,
                MadeUpRun.of("reactor", MadeUpRun.percent(80))))
        .isEqualTo("claim");
    assertThat(firstChart(BASELINE, "memory_growth_mb", reactor, null)).isEqualTo("memory");
    assertThat(
            firstChart(
                BASELINE,
                "memory_mb",
                MadeUpRun.of("reactor", MadeUpRun.percent(80)),
                MadeUpRun.of("reactor", MadeUpRun.REST)))
        .isEqualTo("by-load");
    assertThat(SampleRuns.option(4, 2).charts().firstEntry().getValue().title())
        .isEqualTo("How does it change with threads?");
  }

  @Test
  void aSweepFollowsALoadThatIsTiedToItsVariable() {
    Chart chart = SampleRuns.variable().charts().firstEntry().getValue();
    assertThat(chart.subtitle()).contains("from 1 user to 4,000 users");
    var panel = (LinePanel) chart.panels().getFirst();
    assertThat(panel.x().scale()).isEqualTo(Scale.LOG);
    List<Line> lines = panel.lines();
    assertThat(lines.getFirst().points())
        .extracting(DataPoint::x)
        .containsExactly(1.0, 4.0, 16.0, 256.0, 4000.0);
    assertThat(lines.getFirst().points().getLast().y().value()).isCloseTo(560, withinPercentage(3));
    assertThat(lines.getLast().points().getLast().y().value()).isCloseTo(60, withinPercentage(3));
  }

  @Test
  void variantsKeepTheScenariosOrderHoweverTheyWereShuffled() {
    var run = new MadeUpRun();
    run.scenario.put("vary", Map.of("wait", List.of("1 s", "2ms", "30ms")));
    for (String wait : List.of("30ms", "1s", "2ms")) {
      run.rounds("a", (draft, _) -> draft.ok(10, 4).variables = Map.of("wait", wait), 0);
    }
    assertThat(run.measured().points())
        .extracting(point -> point.variables().get("wait"))
        .containsExactly("1s", "2ms", "30ms");
  }

  @Test
  void valuesAreOrderedByWhatTheyMean() {
    assertThat(SweepAxis.of("wait", List.of("1s", "500us", "2 ms")).positions())
        .containsEntry("1s", 1.0)
        .containsEntry("2 ms", 0.002)
        .containsEntry("500us", 0.0005);
    SweepAxis withZero = SweepAxis.of("wait", List.of("1s", "0", "2ms"));
    assertThat(withZero.positions()).isEqualTo(Map.of("0", 0.0, "2ms", 1.0, "1s", 2.0));
    assertThat(withZero.axis().label()).contains("not to scale");
    assertThat(SweepAxis.of("threads", List.of("8", "1/core", "virtual")).numeric()).isFalse();
  }

  @Test
  void theSharesStackInOrderAndAMissingOneIsNotDrawnAsZero() {
    MadeUpRun run =
        new MadeUpRun()
            .rounds("a", (draft, _) -> draft.cpu = new Cpu(40.0, 7.0, 3.0, 50.0, null), 0)
            .rounds("b", (draft, _) -> draft.cpu = new Cpu(30.0, 5.0, null, null, null), 0);
    Chart chart = run.charts().get("cpu");
    var rows = ((RowPanel) chart.panels().getFirst()).rows();
    assertThat(rows.getFirst().marks())
        .extracting(mark -> ((Bar) mark).to())
        .containsExactly(40.0, 47.0, 50.0, 100.0);
    assertThat(rows.getLast().marks())
        .extracting(mark -> ((Bar) mark).to())
        .containsExactly(30.0, 35.0);
    assertThat(chart.caption()).contains("could not be measured");
    assertThat(new MadeUpRun().throughput("a", 1, 2).charts()).doesNotContainKey("cpu");
  }

  @Test
  void aServerWhoseWorkIsNotKnownIsBusyAndOneWithoutCoresIsNamed() {
    Chart chart =
        new MadeUpRun()
            .rounds("command", (draft, _) -> draft.cpu = new Cpu(null, null, 3.0, 30.0, 900.0), 0)
            .throughput("url", 400)
            .charts()
            .get("cpu");
    var rows = ((RowPanel) chart.panels().getFirst()).rows();
    assertThat(rows).hasSize(1);
    assertThat(rows.getFirst().marks())
        .extracting(mark -> ((Bar) mark).to())
        .containsExactly(67.0, 70.0, 100.0);
    assertThat(chart.legend())
        .extracting(Chart.LegendEntry::label)
        .containsExactly("busy: work and overhead", "other processes", "idle");
    assertThat(chart.warnings()).containsExactly("Could not be measured: url");
  }

  @Test
  void aCapacityLeadsAndItsProbesStandAgainstTheTarget() {
    var charts = SearchDrafts.run().with(SearchDrafts.of("a", 400, 410)).charts();
    assertThat(charts.firstEntry().getKey()).isEqualTo("capacity");
    assertThat(charts.keySet()).doesNotContain("tail", "steadiness");

    List<Line> lines = ((LinePanel) charts.get("probes").panels().getFirst()).lines();
    assertThat(lines.getFirst().points()).allMatch(point -> point.y().value() == 50);
    assertThat(lines.get(1).points()).hasSize(8).allMatch(point -> point.y().value() <= 50);
    assertThat(lines.get(2).points()).hasSize(4).allMatch(point -> point.y().value() > 50);
  }

  @Test
  void aBurstLeadsAndIsShadedBehindLatencyAndFailures() {
    var charts =
        new MadeUpRun()
            .with(BurstDrafts.of("a", 0, 1.0, 1.0))
            .with(BurstDrafts.of("b", 1200, 0.0, 0.0))
            .charts();
    assertThat(charts.keySet()).startsWith("course", "failures", "recovery");
    assertThat(charts.get("failures").panels()).hasSize(1);
    var failures = (LinePanel) charts.get("failures").panels().getFirst();
    assertThat(failures.lines().getFirst().points())
        .extracting(point -> point.y().value())
        .containsOnly(0.0, 1200.0);
    for (LinePanel panel :
        List.of(failures, (LinePanel) charts.get("course").panels().getFirst())) {
      Shade burst = panel.shades().getFirst();
      assertThat(List.of(burst.from(), burst.to())).containsExactly(5.0, 6.0);
    }
  }

  @Test
  void aBurstAndAStallThatCoincideShareAShade() {
    MadeUpRun run =
        BurstDrafts.disturbed(
            new Disturbance("the burst", 5, 6, 1.0),
            new Disturbance("the stall of pay", 5, 6, 1.0));
    Chart chart = run.charts().get("course");
    assertThat(((LinePanel) chart.panels().getFirst()).shades()).hasSize(1);
    assertThat(chart.legend().getLast().label()).isEqualTo("the burst and the stall of pay");
  }

  @Test
  void aGateLeadsWithItsPairsAndDrawsNoVerdictOfAnotherKind() {
    MadeUpRun run = new MadeUpRun().throughput("old", 400, 500).throughput("new", 380, 450);
    run.gate =
        new Gate(
            List.of(new Gate.Match("old", "new")),
            2,
            List.of("throughput_rps"),
            300,
            20,
            List.of(),
            null,
            null);
    var charts = run.charts();
    assertThat(charts.keySet()).startsWith("pairs").doesNotContain("gap-1");
    List<Line> lines = ((LinePanel) charts.get("pairs").panels().getFirst()).lines();
    assertThat(lines.get(1).points().getFirst().y().value()).isCloseTo(-2, within(1e-9));
    assertThat(lines.getLast().points())
        .extracting(point -> Math.rint(point.y().value()))
        .containsExactly(-5.0, -10.0);
  }

  @Test
  void aChartCarriesItsOwnWarnings() {
    assertThat(String.join("\n", SampleRuns.troubled().charts().get("tail").warnings()))
        .contains(
            "unsent: pool",
            "failed requests: reactor",
            "harness: queue",
            "before the work is done: queue");
  }

  @Test
  void theBaselineHasEveryChartThatItHasDataFor() {
    assertThat(BASELINE.charts().keySet())
        .contains("cpu", "keeping-up", "giving-out", "tail", "gap-1", "steadiness", "cost");
  }

  @Test
  void numberedChartsHaveKnownNamesSoThatStaleOnesAreRemoved() {
    assertThat(ChartSelection.NAMES)
        .doesNotHaveDuplicates()
        .contains("gap-4", "winner-3")
        .containsSequence("sweep-1", "sweep-1-more", "sweep-2", "sweep-2-more");
  }

  @Test
  void fifteenFamiliesAllLookDifferent() {
    assertThat(IntStream.range(0, 15).mapToObj(Style::nthGrey)).doesNotHaveDuplicates();
  }

  @Test
  void fortyContendersAllLookDifferent() {
    assertThat(
            IntStream.range(0, 40)
                .mapToObj(Style::nth)
                .map(style -> style.colour() + style.marker()))
        .doesNotHaveDuplicates();
  }
}
