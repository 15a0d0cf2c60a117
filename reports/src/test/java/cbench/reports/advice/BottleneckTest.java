package cbench.reports.advice;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.reports.analysis.Draft;
import cbench.reports.analysis.MadeUpRun;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.analysis.SearchDrafts;
import cbench.results.Capacity;
import cbench.results.Load;
import cbench.results.Measurement.Cpu;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BottleneckTest {
  private static String of(Draft draft) {
    var measured = new MeasuredRun(SearchDrafts.run().add(draft).build());
    Bottleneck found = Bottleneck.of(measured, measured.cells().getFirst());
    return found.name() + ": " + found.evidence();
  }

  private static Draft served(String contender, Load load, double rps, String limit, Double idle) {
    var draft = new Draft(contender, 1, load).ok(Math.round(rps * 5), 4);
    draft.throughput = rps;
    draft.limit = limit == null ? null : Draft.limit(500, limit, null);
    draft.cpu = idle == null ? null : new Cpu(null, null, 0.0, idle, null);
    return draft;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      a       | 490 | CPU                 | 1  | CPU: 98.0% of that limit
      a       | 490 | threads             | 50 | its threads: 98.0% of that limit; the cores are 50.0% idle
      a       | 490 | backend connections | 90 | backend connections: 98.0%
      a       | 490 | blocking threads    | 50 | its blocking threads
          a       | 490 | pooled connections  | 50 | its pooled connections
          a       | 300 | users               | 50 | too few users
      a       | 490 | client connections  | 50 | too few client connections
      a       | 200 | threads             | 2  | CPU: the cores are 2.0% idle
      a       | 400 | workers             | 90 | probably its workers: it stops at 80.0%
      a       | 200 | CPU                 | 55 | not known: it stops at 40.0% of the limit set by CPU
      command | 200 |                     | 3  | CPU
      command | 200 |                     | 60 | not known: an outside server's limits can't be seen; the cores are 60.0% idle
      url     | 200 |                     |    | not known: an outside server's
      """)
  void aClosedLoopIsExplainedByItsLimitAndItsIdleTime(
      String contender, double rps, String limit, Double idle, String expected) {
    assertThat(of(served(contender, MadeUpRun.USERS, rps, limit, idle))).startsWith(expected);
  }

  @Test
  void theHarnessALightLoadAndFailuresAreNotBlamedOnALimit() {
    assertThat(of(served("a", MadeUpRun.USERS, 490, "CPU", 1.0).harnessBound()))
        .startsWith("the harness");
    assertThat(of(served("a", MadeUpRun.percent(60), 300, "CPU", 39.0))).startsWith("none reached");
    assertThat(of(served("a", MadeUpRun.USERS, 200, "CPU", 55.0).failed(1000)))
        .startsWith("failures")
        .endsWith("50.0% of requests failed");
  }

  @Test
  void aProbeThatWasInvalidExplainsNothing() {
    var search =
        new Capacity(
            200,
            220.0,
            List.of(
                new Capacity.Probe(205, 8, 9.0, "it was invalid"),
                new Capacity.Probe(205, 8, 60.0, "too slow")));
    assertThat(of(SearchDrafts.found("a", 1, 200).with(draft -> draft.capacity = search)))
        .startsWith("the latency target");
  }

  @Test
  void aCapacityShortOfItsLimitIsHeldByTheTargetOrByWhatItsProbeMissed() {
    assertThat(of(SearchDrafts.found("a", 1, 450))).startsWith("CPU: 90.0%");
    assertThat(of(SearchDrafts.found("a", 1, 200)))
        .startsWith("the latency target: it stops at 40.0%");
    assertThat(of(SearchDrafts.found("a", 1, 200).with(SearchDrafts.missed(null))))
        .startsWith("the harness");
    assertThat(of(SearchDrafts.found("a", 1, 0)))
        .isEqualTo("the latency target: even at 10.0 req/s, p99 was too high");
    var flaky = new Capacity(0, 10.0, List.of(new Capacity.Probe(10, 2, 8.0, "2% failed")));
    assertThat(of(SearchDrafts.found("a", 1, 0).with(draft -> draft.capacity = flaky)))
        .isEqualTo("failures or a backlog: at 10.0 req/s, 2% failed");
  }
}
