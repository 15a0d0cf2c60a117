package cbench.reports.gate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cbench.reports.analysis.Draft;
import cbench.reports.analysis.MadeUpRun;
import cbench.reports.gate.GateVerdict.Outcome;
import cbench.reports.output.Report;
import cbench.reports.text.GateText;
import cbench.results.Failure;
import cbench.results.Gate;
import cbench.results.Measurement;
import cbench.results.Results;
import cbench.results.metrics.Metric;
import cbench.results.store.ResultsFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Element;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

final class GateTest {
  private static final String NEW = "<new> & | \u0007\"x\"";

  @TempDir private Path folder;

  private static MadeUpRun pairs(
      int pairs, Consumer<Draft> both, Consumer<Draft> candidate, String... metrics) {
    var run = new MadeUpRun();
    run.gate =
        new Gate(
            List.of(new Gate.Match("old", NEW)),
            5,
            List.of(metrics),
            300,
            12.0 * pairs,
            List.of(),
            null,
            null);
    for (int round = 1; round <= pairs; round++) {
      for (String name : List.of("old", NEW)) {
        var draft = new Draft(name, round, MadeUpRun.USERS).ok(500, 4);
        draft.throughput = 1000.0 + (name.equals(NEW) ? round % 2 : 0);
        draft.cpu = cpu(500);
        run.add(draft.with(both).with(name.equals(NEW) ? candidate : _ -> {}));
      }
    }
    return run;
  }

  private static Measurement.Cpu cpu(double micros) {
    return new Measurement.Cpu(null, null, 0.0, 1.0, micros);
  }

  private static Outcome outcome(int pairs, Consumer<Draft> candidate) {
    return GateVerdict.of(pairs(pairs, _ -> {}, candidate).build()).outcome();
  }

  @Test
  void eachMetricFailsInItsOwnDirection() {
    assertThat(outcome(4, d -> d.throughput /= 2)).isEqualTo(Outcome.REGRESSION);
    assertThat(outcome(4, d -> d.throughput *= 2)).isEqualTo(Outcome.PASS);
    assertThat(outcome(4, d -> d.ok(5000, 8))).isEqualTo(Outcome.REGRESSION);
    assertThat(outcome(4, d -> d.ok(5000, 2))).isEqualTo(Outcome.PASS);
    assertThat(outcome(4, d -> d.cpu = cpu(550))).isEqualTo(Outcome.REGRESSION);
    assertThat(outcome(4, d -> d.cpu = cpu(510)))
        .as("real, but under the threshold")
        .isEqualTo(Outcome.PASS);
  }

  @Test
  void threePairsDecideNothing() {
    assertThat(outcome(3, _ -> {})).isEqualTo(Outcome.UNDECIDED);
    assertThat(outcome(3, d -> d.throughput /= 2)).isEqualTo(Outcome.UNDECIDED);
  }

  @Test
  void newFailuresCountOnlyIfTheyRecur() {
    assertThat(outcome(4, d -> d.failed(1))).isEqualTo(Outcome.REGRESSION);
    assertThat(outcome(4, d -> d.failed(d.round == 2 ? 50 : 0))).isEqualTo(Outcome.PASS);
    assertThat(outcome(8, d -> d.failed(d.round % 2))).isEqualTo(Outcome.UNDECIDED);
    assertThat(outcome(20, d -> d.failed(d.round % 2))).isEqualTo(Outcome.REGRESSION);
    assertThat(GateVerdict.of(pairs(4, d -> d.failed(5), _ -> {}).build()).outcome())
        .isEqualTo(Outcome.PASS);
    assertThat(GateVerdict.of(pairs(4, d -> d.failed(5), d -> d.failed(50)).build()).outcome())
        .isEqualTo(Outcome.REGRESSION);
  }

  @ParameterizedTest
  @CsvSource({"false, REGRESSION", "true, BROKEN"})
  void aWrongAnswerEndsItAtOnce(boolean baseline, Outcome outcome) {
    MadeUpRun run = pairs(1, _ -> {}, _ -> {});
    run.failures.add(
        new Failure(baseline ? "old" : NEW, Map.of(), 2, "wrong answer", null, List.of(), true));
    assertThat(GateVerdict.of(run.build()).outcome()).isEqualTo(outcome);
  }

  @Test
  void whatWasNotMeasuredNeverPasses() {
    assertThat(outcome(9, d -> d.problems = List.of("disturbed"))).isEqualTo(Outcome.UNDECIDED);
    assertThat(outcome(9, d -> d.cpu = null)).isEqualTo(Outcome.UNDECIDED);
    Results tail = pairs(4, _ -> {}, _ -> {}, "latency_ms.p99").build();
    assertThat(GateVerdict.of(tail).wantsMore()).isFalse();
    assertThat(GateText.markdown(tail)).contains("Undecided", "raise load.duration");
    Results blind = pairs(4, d -> d.harnessBound().cpu = null, _ -> {}).build();
    assertThat(GateText.markdown(blind)).contains("Undecided", "lower the load");
  }

  @Test
  void aBudgetIsNamedIfOneCheckWouldFailThoughAnotherStaysOpen() {
    Consumer<Draft> twoKinds = d -> d.counters.put(Metric.ALLOCATED, d.round % 2 == 0 ? 8e5 : 12e5);
    Consumer<Draft> worse =
        d -> {
          d.cpu = cpu(d.round % 2 == 0 ? 574 : 480);
          d.counters.put(Metric.ALLOCATED, d.round < 3 ? 11e5 : 15e5);
        };
    assertThat(GateText.markdown(pairs(4, twoKinds, worse).build()))
        .contains("Undecided", "--budget", "allocate from 800,000 to 1,200,000 B per request");
  }

  @Test
  void anUndecidedGateNamesABudgetThatWouldDo() {
    Consumer<Draft> noisy = d -> d.cpu = cpu(d.round % 2 == 0 ? 520 : 480);
    Matcher advice =
        Pattern.compile("could be as bad as .* --budget (\\d+)m")
            .matcher(GateText.markdown(pairs(6, _ -> {}, noisy).build()));
    assertThat(advice.find()).isTrue();
    assertThat(outcome(Integer.parseInt(advice.group(1)) * 5, noisy)).isEqualTo(Outcome.PASS);
  }

  @Test
  void everyOutputHasTheVerdictAndKeepsNamesAsText() throws Exception {
    ResultsFile.write(folder, pairs(4, _ -> {}, d -> d.cpu = cpu(550)).build());
    assertThat(new Report(ResultsFile.read(folder)).write(folder)).isEmpty();
    assertThat(folder.resolve("gate.md"))
        .content(UTF_8)
        .contains("## Regression: \\<new\\>", "500 → 550 µs per request");
    Element suite = suite();
    assertThat(List.of(suite.getAttribute("tests"), suite.getAttribute("failures")))
        .containsExactly("5", "2");

    JsonNode smaller = json("smaller-is-better");
    assertThat(smaller.valueStream().map(entry -> entry.get("unit").stringValue()))
        .containsExactly("ms", "µs", "×", "×", "×");
    assertThat(smaller.get(1).get("value").doubleValue()).isEqualTo(550);
    assertThat(smaller.get(2).get("name").stringValue())
        .endsWith("CPU per request over the baseline's");
    assertThat(smaller.get(2).get("value").doubleValue()).isCloseTo(1.1, within(1e-9));
    assertThat(json("bigger-is-better").get(0).get("range").stringValue()).startsWith("± ");
    String benchmark = "made-up / " + NEW + " / 64 users";
    JsonNode measures = json("bencher-v1").get(benchmark).get(0).get("measures");
    assertThat(measures.get("throughput-rps").propertyNames())
        .containsExactly("value", "lower_value", "upper_value");
    assertThat(json("bencher-v0").get(benchmark)).isEqualTo(measures);
  }

  @Test
  void claimsAreTestCasesToo() throws Exception {
    MadeUpRun run = new MadeUpRun().throughput("a", 100, 101, 102);
    for (double bound : List.of(50.0, 101.0, 200.0)) {
      run.claim(
          "At least " + bound,
          "throughput_rps",
          MadeUpRun.of("a", MadeUpRun.USERS),
          null,
          bound,
          null);
    }
    new Report(run.build()).write(folder);
    assertThat(Stream.of("tests", "failures", "skipped", "errors").map(suite()::getAttribute))
        .containsExactly("4", "1", "1", "0");
  }

  private Element suite() throws Exception {
    return (Element)
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(folder.resolve("junit.xml").toFile())
            .getElementsByTagName("testsuite")
            .item(0);
  }

  private JsonNode json(String name) {
    return JsonMapper.shared().readTree(folder.resolve("trackers/" + name + ".json"));
  }
}
