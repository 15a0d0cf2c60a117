package cbench.reports.output;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.reports.analysis.Draft;
import cbench.reports.analysis.MadeUpRun;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.page.Html;
import cbench.reports.page.Markdown;
import cbench.results.Failure;
import cbench.results.Load;
import java.util.List;
import java.util.Map;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;

/** A page or a terminal stays short however much was measured, and the page loses nothing. */
class LargeRunTest {
  private static MadeUpRun large() {
    var run = new MadeUpRun();
    for (int i = 1; i <= 30; i++) {
      for (String name : List.of("a", "b")) {
        var draft = new Draft(name, 1, new Load.Rate(10.0 * i)).ok(50L * i, 4);
        draft.throughput = 10.0 * i;
        run.add(draft);
      }
      run.failures.add(new Failure("c", Map.of(), i, "crashed", 137, List.of(), false));
    }
    return run;
  }

  @Test
  void thePageOpensOnlyWhatAFindingCites() {
    MeasuredRun run = large().measured();
    var blocks = ReportDocument.of(run, ReportKind.of(run), List.of(), List.of());
    Element page = Jsoup.parse(Html.render("", blocks));
    assertThat(page.select("main > h3").eachText())
        .contains("At 10 req/s", "At 300 req/s")
        .hasSize(3);
    assertThat(page.select("main > details > summary").eachText())
        .contains("28 other load points", "30 failed trials")
        .hasSize(4);
    assertThat(page.text()).contains("At 150 req/s", "c, round 30");
    assertThat(Markdown.render(blocks))
        .contains("<details><summary>28 other load points</summary>\n\n");
  }

  @Test
  void theTerminalSaysWhatItLeavesToTheReport() {
    assertThat(large().summary())
        .contains(
            "At 300 req/s req/s",
            "the tables of all 30 load points",
            "c, round 10,",
            "The report has 20 more.")
        .doesNotContain("At 150 req/s", "round 11");
  }
}
