package cbench.reports;

import cbench.reports.page.Block;
import cbench.reports.page.Block.Callout;
import cbench.reports.page.Block.Figure;
import cbench.reports.page.Block.Heading;
import cbench.reports.page.Block.Paragraph;
import cbench.reports.page.Entry;
import cbench.reports.page.TableBuilder;
import cbench.results.Design;
import cbench.results.Results;
import cbench.results.metrics.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The report from top to bottom, for the page and its Markdown twin. */
final class Document {
  private Document() {}

  /** The first figure leads. {@code remarks} say what the charts lack. */
  static List<Block> of(Grid grid, List<Figure> figures, List<String> remarks) {
    Results results = grid.results();
    List<Verdict> verdicts = Verdicts.of(grid);
    var blocks = new ArrayList<Block>();
    blocks.add(new Heading(1, results.design().name()));
    if (!results.design().description().isBlank()) {
      blocks.add(new Paragraph(results.design().description()));
    }
    blocks.add(new Paragraph(scope(grid)));
    var caveats = new ArrayList<String>();
    if (results.design().gate() == null) {
      blocks.add(
          new Callout(
              "Findings",
              false,
              Stream.concat(main(verdicts).stream(), Findings.sentences(grid).stream()).toList()));
      caveats.addAll(Caveats.of(grid));
    } else {
      blocks.addAll(GateText.blocks(grid));
      caveats.addAll(Caveats.ofFigures(grid));
    }
    caveats.addAll(remarks);
    if (!caveats.isEmpty()) {
      blocks.add(new Callout("Read with care", true, caveats));
    }
    List<Figure> deciding = figures.stream().filter(Gallery::decides).toList();
    List<Figure> others = figures.stream().filter(figure -> !deciding.contains(figure)).toList();
    others.stream().limit(1).forEach(blocks::add);
    if (!verdicts.isEmpty()) {
      blocks.add(new Heading(2, "Claims"));
      blocks.add(
          new TableBuilder<>(verdicts)
              .text("Verdict", Entries::outcome)
              .text("Claim and evidence", v -> Entry.of(v.claim().claim(), v.why()))
              .build());
    }
    blocks.addAll(Decision.page(grid, deciding));
    if (!grid.points().isEmpty()) {
      blocks.addAll(ResultTables.of(grid));
    }
    if (others.size() > 1) {
      blocks.add(new Heading(2, "Charts"));
      blocks.addAll(others.subList(1, others.size()));
    }
    blocks.addAll(Mishaps.page(results));
    blocks.addAll(Setup.blocks(results));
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
                      .filter(other -> other.outcome() == Verdict.Outcome.REFUTED)
                      .count();
              return "The claim “"
                  + verdict.claim().claim()
                  + "” "
                  + verdict.outcome().predicate()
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

  private static String scope(Grid grid) {
    Design design = grid.results().design();
    var parts =
        new ArrayList<>(
            List.of(
                Numbers.count(design.contenders().size(), "contender"),
                Numbers.count(grid.points().size(), "load point")));
    var rounds = grid.cells().stream().mapToInt(cell -> cell.rounds().size()).summaryStatistics();
    if (rounds.getCount() > 0) {
      parts.add(
          (rounds.getMin() == rounds.getMax() ? "" : rounds.getMin() + " to ")
              + Numbers.count(rounds.getMax(), "round"));
    }
    grid.serverCores().ifPresent(cores -> parts.add(Numbers.count(cores, "server core")));
    if (design.workload().size() == 1) {
      parts.add("each request: " + design.workload().values().iterator().next());
    }
    return String.join(" · ", parts);
  }
}
