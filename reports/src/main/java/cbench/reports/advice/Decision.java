package cbench.reports.advice;

import static cbench.reports.page.TableEntry.NONE;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.analysis.Ranking;
import cbench.reports.analysis.Standing;
import cbench.reports.page.Block;
import cbench.reports.page.Document;
import cbench.reports.page.English;
import cbench.reports.page.TableBuilder;
import cbench.reports.page.TableEntry;
import cbench.reports.text.CellFormat;
import cbench.reports.text.Findings;
import cbench.results.metrics.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Writes the section that says which contender to choose, and how large. */
public final class Decision {
  /** With more variants, a page folds and a terminal drops those that the findings leave out. */
  private static final int MOST_OPEN = 3;

  private record Row(Ranking ranking, Cell cell) {}

  private final MeasuredRun run;
  private final boolean terminal;
  private final boolean alone;
  private final Document doc = new Document();

  private Decision(MeasuredRun run, boolean terminal) {
    this.run = run;
    this.terminal = terminal;
    alone = run.names().size() == 1;
  }

  /** The figures are the charts that show where the winner changes. */
  public static List<Block> page(MeasuredRun run, List<Block.Figure> figures) {
    return new Decision(run, false).blocks(figures);
  }

  public static List<Block> terminal(MeasuredRun run) {
    return new Decision(run, true).blocks(List.of());
  }

  private List<Block> blocks(List<Block.Figure> figures) {
    List<Ranking> basis = DecisionBasis.of(run);
    if (basis.isEmpty()) {
      return List.of();
    }
    doc.heading(2, "Decision");
    doc.bullets(WinnerByVariable.all(run, basis).stream().map(WinnerByVariable::sentence).toList());
    doc.addAll(figures);
    if (alone) {
      doc.add(table(basis));
      doc.bullets(PoolSizeAdvice.connectionPools(basis));
    } else {
      addVariants(basis);
    }
    List<Block> ranked = doc.blocks().size() == 1 ? List.of() : doc.blocks();
    return Stream.concat(ranked.stream(), SizingAdvice.of(run, basis, terminal).stream()).toList();
  }

  private void addVariants(List<Ranking> basis) {
    Map<String, String> main = Findings.variant(run);
    var folded = new ArrayList<Block>();
    for (Ranking ranking : basis) {
      String title = "By " + ranking.label() + " " + ranking.conditions();
      if (basis.size() <= MOST_OPEN || ranking.point().variables().equals(main)) {
        doc.add(terminal ? new Block.Paragraph(title + ":") : new Block.Heading(3, title));
        doc.addAll(variant(ranking));
      } else if (!terminal) {
        folded.add(new Block.Fold(title, variant(ranking)));
      }
    }
    doc.foldIfMany(folded.size(), "other setting", folded);
  }

  private List<Block> variant(Ranking ranking) {
    var sentences = new ArrayList<>(PoolSizeAdvice.sentences(run, ranking));
    sentences.addAll(PoolSizeAdvice.connectionPools(List.of(ranking)));
    List<String> missing = new ArrayList<>(run.names());
    missing.removeAll(ranking.all().stream().map(Cell::contender).toList());
    if (!missing.isEmpty()) {
      sentences.add("There is no such figure for " + English.list(missing) + ".");
    }
    Block table = table(List.of(ranking));
    return sentences.isEmpty() ? List.of(table) : List.of(table, new Block.Bullets(sentences));
  }

  private Block table(List<Ranking> rankings) {
    var table = new TableBuilder<>(rows(rankings)).text("Place", this::place);
    table.text(alone ? "Load" : "Contender", row -> CellFormat.name(run, row.cell, name(row)));
    for (Metric metric : rankings.stream().map(Ranking::metric).distinct().toList()) {
      table.number(
          CellFormat.heading(metric),
          row -> row.ranking.metric() == metric ? CellFormat.figure(row.cell, metric) : NONE);
    }
    table.text("Bottleneck", this::bottleneck);
    return table.build();
  }

  private TableEntry place(Row row) {
    if (row.ranking.unplaced().contains(row.cell)) {
      return alone ? NONE : TableEntry.of("none").in(TableEntry.Tone.BAD);
    }
    boolean placed = row.ranking.judged() && !row.cell.hasNoCapacity();
    return placed ? Standing.entry(row.ranking, row.cell) : NONE;
  }

  private TableEntry bottleneck(Row row) {
    Bottleneck found = Bottleneck.of(run, row.cell);
    return TableEntry.of(found.name(), terminal ? "" : found.evidence());
  }

  private String name(Row row) {
    return alone ? row.cell.point().label() : row.cell.contender();
  }

  private static List<Row> rows(List<Ranking> rankings) {
    return rankings.stream()
        .flatMap(ranking -> ranking.all().stream().map(cell -> new Row(ranking, cell)))
        .toList();
  }
}
