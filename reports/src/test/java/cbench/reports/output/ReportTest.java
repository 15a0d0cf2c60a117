package cbench.reports.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import cbench.reports.analysis.Draft;
import cbench.reports.analysis.MadeUpRun;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.analysis.SampleRuns;
import cbench.reports.figures.ScoreChart;
import cbench.reports.figures.ScoreChart.Score;
import cbench.reports.page.Markdown;
import cbench.results.Failure;
import cbench.results.Results;
import cbench.results.metrics.Metric;
import cbench.results.store.ResultsFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
  @TempDir Path dir;

  private Element page(Results results) throws IOException {
    assertThat(new Report(results).write(dir)).isEmpty();
    return Jsoup.parse(dir.resolve("report.html"));
  }

  private String read(String file) throws IOException {
    return Files.readString(dir.resolve(file));
  }

  private static String svgText(Path file) throws Exception {
    return DocumentBuilderFactory.newDefaultInstance()
        .newDocumentBuilder()
        .parse(file.toFile())
        .getDocumentElement()
        .getTextContent();
  }

  @Test
  void thePageReadsTopDownAndLoadsNothing() throws IOException {
    Element page = page(SampleRuns.troubled().build());
    assertThat(page.select("h2").eachText())
        .containsExactly(
            "Findings",
            "Read with care",
            "Claims",
            "Decision",
            "Results",
            "Charts",
            "Failed trials",
            "Discarded measurements",
            "What was run",
            "Environment",
            "Run it again");
    assertThat(page.select(".warning").text())
        .contains("incomplete", "1 trial failed", "≥", "own limit");
    assertThat(page.select("script, img, iframe, [src], [id]")).isEmpty();
    assertThat(page.select("a").eachAttr("href"))
        .contains("./profiles/flame%20graph.html")
        .filteredOn(href -> href.startsWith("charts/"))
        .isNotEmpty()
        .allMatch(href -> Files.exists(dir.resolve(href)));
    assertThat(page.select("figure svg")).hasSameSizeAs(page.select("figcaption"));
    assertThat(ImageIO.read(dir.resolve("charts/claim.png").toFile()).getWidth()).isEqualTo(1760);
    assertThat(List.of(page.text(), read("report.md")))
        .allSatisfy(
            text ->
                assertThat(text)
                    .contains(
                        "90 timed out",
                        "120 failed",
                        "connections=unlimited",
                        "exit code 137",
                        "stalled for 500 ms",
                        "./cbench run made-up"));
  }

  @Test
  void aGatesPageLeadsWithItsVerdictAndGivesNoOther() throws IOException {
    MadeUpRun run = new MadeUpRun().throughput("old", 400, 401).throughput("new", 400, 401);
    run.gated(5);
    run.notes = List.of("The server shared its core.");
    Element page = page(run.build());
    assertThat(page.select("h2").eachText())
        .startsWith("Undecided: new against old")
        .doesNotContain("Findings", "Decision");
    assertThat(page.text()).containsOnlyOnce("shared its core").doesNotContain("against the best");
  }

  @Test
  void aGateHasNoDecision() {
    MadeUpRun run = new MadeUpRun().throughput("old", 400, 400).throughput("new", 300, 300);
    assertThat(withoutCharts(run)).contains("## Decision", "against the best");
    run.gated(5, "throughput_rps");
    assertThat(withoutCharts(run)).doesNotContain("## Decision", "against the best");
  }

  private static String withoutCharts(MadeUpRun made) {
    MeasuredRun run = made.measured();
    return Markdown.render(ReportDocument.of(run, ReportKind.of(run), List.of(), List.of()));
  }

  @Test
  void eachCsvColumnHoldsItsOwnFigure() throws IOException {
    Files.writeString(
        dir.resolve("results.json"),
        Files.readString(
            Path.of(
                System.getProperty("cbench.home"),
                "results-format/src/test/resources/cbench/results/store/format-1.json")));
    List<String> lines = Csv.of(ResultsFile.read(dir)).lines().toList();
    List<String> header = List.of(lines.getFirst().replace("\"", "").split(","));
    String[] first = lines.get(1).split(",", -1);
    Map<String, String> row =
        header.stream()
            .collect(Collectors.toMap(name -> name, name -> first[header.indexOf(name)]));
    String expected =
        "throughput_rps=398 cpu.useful_pct=79.9 cpu.overhead_pct=1.4 cpu.foreign_pct=0.2 cpu.idle_pct=18.5 cpu.per_request_us=2035 memory_mb=71.5 memory_growth_mb= threads=19 context_switches_per_request=0.4 gc_ms=2.5"
            + " requests.scheduled=2000 requests.ok=1990 requests.failed=3 requests.timed_out=5 requests.unsent=2 failed_pct=0.5 jobs.p50_ms=6.5 jobs.p99_ms=31 jobs.backlog=12 limit.rps=498.5 load.rate=400 load.percent=80";
    assertThat(row.entrySet().stream().map(Object::toString)).contains(expected.split(" "));
    assertThat(Double.parseDouble(row.get("share_of_limit"))).isEqualTo(398 / 498.5);
    assertThat(lines).hasSize(1 + 2 * 3 + 1);
  }

  @Test
  void eachLatencyMetricReadsItsOwnPercentile() {
    var draft = new Draft("a", 1, MadeUpRun.USERS);
    IntStream.rangeClosed(1, 1000).forEach(ms -> draft.ok(1, ms));
    Map.of(
            "mean", 500.5, "p50", 500.0, "p90", 900.0, "p95", 950.0, "p99", 990.0, "p999", 999.0,
            "max", 1000.0)
        .forEach(
            (name, ms) ->
                assertThat(
                        Metric.named("latency_ms." + name).orElseThrow().read(draft.build(), null))
                    .isCloseTo(ms, within(name.equals("mean") ? 0.2 : 0.6)));
  }

  @Test
  void usersTextStaysText() throws Exception {
    String name = "=1+1<script>x</script>|../a\"\u0001[x](y)";
    MadeUpRun run =
        new MadeUpRun()
            .throughput(name, 100, 101)
            .throughput("b", 200, 201)
            .claim(name, "throughput_rps", MadeUpRun.of(name, MadeUpRun.USERS), null, 1.0, null);
    run.name = name;
    run.description = "# " + name;
    run.flameGraph = "javascript:alert(1)";
    run.failures.add(
        new Failure("b", Map.of(), 3, name, null, List.of("```", "</pre><script>"), false));
    Element page = page(run.build());
    assertThat(page.select("script")).isEmpty();
    assertThat(page.select("h1").text()).contains("<script>x</script>");
    assertThat(page.select("a").eachAttr("href"))
        .allMatch(href -> href.startsWith("./") || href.startsWith("charts/"));
    assertThat(svgText(dir.resolve("charts/claim.svg"))).contains("=1+1<script>");
    assertThat(read("report.md"))
        .contains("\\=1+1\\<script\\>x\\</script\\>\\|../a\" \\[x\\](y)", "\n\\# ", "````\n```\n");
    assertThat(read("results.csv").lines().skip(1).findFirst().orElseThrow())
        .startsWith("\"'=1+1<script>x</script>|../a\"\" ");
    assertThat(dir.toFile().list())
        .containsExactlyInAnyOrder(
            "report.html", "report.md", "results.csv", "charts", "junit.xml", "trackers");
  }

  @Test
  void aChartThatFailsCostsOnlyItselfAndStaleOnesGo() throws IOException {
    Files.createDirectories(dir.resolve("charts/tail.svg/in-the-way"));
    Files.writeString(dir.resolve("charts/memory.svg"), "stale");
    Files.writeString(dir.resolve("charts/mine.svg"), "kept");
    assertThat(new Report(SampleRuns.troubled().build()).write(dir))
        .singleElement()
        .asString()
        .contains("How bad is the tail?");
    assertThat(read("report.html"))
        .contains("could not be drawn", "<svg")
        .doesNotContain(dir.toString());
    assertThat(dir.resolve("charts").toFile().list())
        .contains("mine.svg", "cost.png")
        .doesNotContain("memory.svg");
  }

  @Test
  void thinRunsStillGiveAReport() throws IOException {
    var rest =
        new MadeUpRun().add(SampleRuns.served(new Draft("a", 1, MadeUpRun.REST), 500, 60, 1));
    var one =
        new MadeUpRun()
            .add(
                new Draft("a", 1, MadeUpRun.USERS)
                    .ok(1, 180_000)
                    .with(draft -> draft.throughput = 0.0));
    var silent =
        new MadeUpRun()
            .rounds("a", (draft, _) -> draft.timedOut(50, 1000).throughput = 0.0, 0, 0)
            .throughput("b", 5, 6)
            .claim(
                "It is so",
                "latency_ms.p999",
                MadeUpRun.of("a", MadeUpRun.USERS),
                MadeUpRun.of("gone", MadeUpRun.USERS),
                1.0,
                null);
    for (MadeUpRun run : List.of(new MadeUpRun(), rest, one, silent)) {
      assertThat(page(run.build()).outerHtml())
          .contains("Findings")
          .doesNotContain("NaN", "Infinity", "null");
    }
  }

  @Test
  void scoresAreDrawnWithTheirErrors() throws Exception {
    ScoreChart.write(
        dir,
        "micro",
        "What do the primitives cost?",
        "",
        "ns/op",
        List.of(new Score("record", 3.21, 0.05), new Score("spawn", 5.1e7, Double.NaN)));
    assertThat(svgText(dir.resolve("micro.svg")))
        .contains("3.21 ± 0.05 ns/op", "51,000,000 ns/op", "log scale");
    assertThat(dir.resolve("micro.png")).isNotEmptyFile();
    assertThatThrownBy(
            () -> ScoreChart.write(dir, "micro", "", "", "ns/op", List.of(new Score("none", 0, 0))))
        .hasMessageContaining("none = 0");
  }
}
