package cbench.reports.output;

import cbench.reports.advice.Decision;
import cbench.reports.analysis.ClaimJudge;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.analysis.Verdict;
import cbench.reports.figures.ChartSelection;
import cbench.reports.page.Block;
import cbench.reports.page.Block.Figure;
import cbench.reports.page.Document;
import cbench.reports.page.TableBuilder;
import cbench.reports.page.TableEntry;
import cbench.reports.text.FailureText;
import cbench.reports.text.ResultTables;
import cbench.reports.text.SetupText;
import cbench.results.metrics.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Lays out the report from top to bottom, for both HTML and Markdown. */
final class ReportDocument {
  private ReportDocument() {}

  /** The first figure stands below the findings. The remarks say what the charts lack. */
  static List<Block> of(
      MeasuredRun run, ReportKind kind, List<Figure> figures, List<String> remarks) {
    var doc = new Document();
    doc.heading(1, run.title());
    if (!run.design().description().isBlank()) {
      doc.paragraph(run.design().description());
    }
    doc.paragraph(scope(run));
    doc.addAll(kind.findings());
    List<String> caveats = Stream.concat(kind.caveats().stream(), remarks.stream()).toList();
    if (!caveats.isEmpty()) {
      doc.add(new Block.Callout("Read with care", true, caveats));
    }
    List<Figure> deciding = figures.stream().filter(ChartSelection::belongsInDecision).toList();
    List<Figure> others = figures.stream().filter(figure -> !deciding.contains(figure)).toList();
    others.stream().limit(1).forEach(doc::add);
    List<Verdict> verdicts = ClaimJudge.of(run);
    if (!verdicts.isEmpty()) {
      doc.heading(2, "Claims");
      doc.add(
          new TableBuilder<>(verdicts)
              .text("Verdict", v -> TableEntry.of(v.status().word()).in(tone(v)))
              .text("Claim and evidence", v -> TableEntry.of(v.claim().claim(), v.why()))
              .build());
    }
    if (kind.ranksContenders()) {
      doc.addAll(Decision.page(run, deciding));
    }
    if (!run.points().isEmpty()) {
      doc.addAll(ResultTables.page(run, kind.ranksContenders()));
    }
    if (others.size() > 1) {
      doc.heading(2, "Charts");
      doc.addAll(others.subList(1, others.size()));
    }
    doc.addAll(FailureText.page(run.results()));
    doc.addAll(SetupText.blocks(run.results()));
    return doc.blocks();
  }

  private static TableEntry.Tone tone(Verdict verdict) {
    return switch (verdict.status()) {
      case HOLDS -> TableEntry.Tone.GOOD;
      case REFUTED -> TableEntry.Tone.BAD;
      case UNDECIDED -> TableEntry.Tone.OPEN;
    };
  }

  private static String scope(MeasuredRun run) {
    var parts = new ArrayList<String>();
    parts.add(Numbers.count(run.design().contenders().size(), "contender"));
    parts.add(Numbers.count(run.points().size(), "load point"));
    var rounds = run.cells().stream().mapToInt(cell -> cell.rounds().size()).summaryStatistics();
    if (rounds.getCount() > 0) {
      String fewest = rounds.getMin() == rounds.getMax() ? "" : rounds.getMin() + " to ";
      parts.add(fewest + Numbers.count(rounds.getMax(), "round"));
    }
    run.serverCores().ifPresent(cores -> parts.add(Numbers.count(cores, "server core")));
    if (run.design().workload().size() == 1) {
      run.design().workload().values().forEach(steps -> parts.add("each request: " + steps));
    }
    return String.join(" · ", parts);
  }
}
