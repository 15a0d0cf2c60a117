package cbench.reports.output;

import cbench.reports.advice.Decision;
import cbench.reports.analysis.ClaimJudge;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.analysis.Verdict;
import cbench.reports.figures.ChartSelection;
import cbench.reports.page.Block;
import cbench.reports.page.Block.Callout;
import cbench.reports.page.Block.Figure;
import cbench.reports.page.Block.Heading;
import cbench.reports.page.Block.Paragraph;
import cbench.reports.page.TableBuilder;
import cbench.reports.page.TableEntry;
import cbench.reports.text.Caveats;
import cbench.reports.text.CellFormat;
import cbench.reports.text.FailureText;
import cbench.reports.text.Findings;
import cbench.reports.text.GateText;
import cbench.reports.text.ResultTables;
import cbench.reports.text.SetupText;
import cbench.results.Design;
import cbench.results.Results;
import cbench.results.metrics.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The report from top to bottom, for the page and its Markdown twin. */
final class ReportDocument {
  private ReportDocument() {}

  /** The first figure leads. {@code remarks} say what the charts lack. */
  static List<Block> of(MeasuredRun run, List<Figure> figures, List<String> remarks) {
    Results results = run.results();
    List<Verdict> verdicts = ClaimJudge.of(run);
    var blocks = new ArrayList<Block>();
    blocks.add(new Heading(1, results.design().name()));
    if (!results.design().description().isBlank()) {
      blocks.add(new Paragraph(results.design().description()));
    }
    blocks.add(new Paragraph(scope(run)));
    var caveats = new ArrayList<String>();
    if (results.design().gate() == null) {
      blocks.add(
          new Callout(
              "Findings",
              false,
              Stream.concat(main(verdicts).stream(), Findings.sentences(run).stream()).toList()));
      caveats.addAll(Caveats.of(run));
    } else {
      blocks.addAll(GateText.blocks(run));
      caveats.addAll(Caveats.ofFigures(run));
    }
    caveats.addAll(remarks);
    if (!caveats.isEmpty()) {
      blocks.add(new Callout("Read with care", true, caveats));
    }
    List<Figure> deciding = figures.stream().filter(ChartSelection::decides).toList();
    List<Figure> others = figures.stream().filter(figure -> !deciding.contains(figure)).toList();
    others.stream().limit(1).forEach(blocks::add);
    if (!verdicts.isEmpty()) {
      blocks.add(new Heading(2, "Claims"));
      blocks.add(
          new TableBuilder<>(verdicts)
              .text("Verdict", CellFormat::outcome)
              .text("Claim and evidence", v -> TableEntry.of(v.claim().claim(), v.why()))
              .build());
    }
    blocks.addAll(Decision.page(run, deciding));
    if (!run.points().isEmpty()) {
      blocks.addAll(ResultTables.of(run));
    }
    if (others.size() > 1) {
      blocks.add(new Heading(2, "Charts"));
      blocks.addAll(others.subList(1, others.size()));
    }
    blocks.addAll(FailureText.page(results));
    blocks.addAll(SetupText.blocks(results));
    return blocks;
  }

  private static Optional<String> main(List<Verdict> verdicts) {
    return verdicts.stream()
        .findFirst()
        .map(
            verdict -> {
              long refuted =
                  verdicts.stream()
                      .skip(1)
                      .filter(other -> other.status() == Verdict.Status.REFUTED)
                      .count();
              return "The claim “"
                  + verdict.claim().claim()
                  + "” "
                  + verdict.status().predicate()
                  + ". "
                  + verdict.why()
                  + (refuted == 0
                      ? ""
                      : " "
                          + Numbers.count(refuted, "other claim")
                          + (refuted == 1 ? " is" : " are")
                          + " refuted.");
            });
  }

  private static String scope(MeasuredRun run) {
    Design design = run.results().design();
    var parts =
        new ArrayList<>(
            List.of(
                Numbers.count(design.contenders().size(), "contender"),
                Numbers.count(run.points().size(), "load point")));
    var rounds = run.cells().stream().mapToInt(cell -> cell.rounds().size()).summaryStatistics();
    if (rounds.getCount() > 0) {
      parts.add(
          (rounds.getMin() == rounds.getMax() ? "" : rounds.getMin() + " to ")
              + Numbers.count(rounds.getMax(), "round"));
    }
    run.serverCores().ifPresent(cores -> parts.add(Numbers.count(cores, "server core")));
    if (design.workload().size() == 1) {
      parts.add("each request: " + design.workload().values().iterator().next());
    }
    return String.join(" · ", parts);
  }
}
