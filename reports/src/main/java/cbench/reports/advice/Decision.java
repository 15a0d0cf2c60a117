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
import cbench.results.LatencyTarget;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Unit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the section that says which contender to choose, how large, and on how many cores. */
public final class Decision {
  /** With more variants, a page folds and a terminal drops those that the findings leave out. */
  private static final int MOST_OPEN = 3;

  private record Row(Ranking ranking, Cell cell) {}

  private final MeasuredRun run;
  private final boolean terminal;
  private final boolean alone;
  private final @Nullable Double wantedRps;
  private final Document doc = new Document();

  private Decision(MeasuredRun run, boolean terminal) {
    this.run = run;
    this.terminal = terminal;
    alone = run.names().size() == 1;
    LatencyTarget target = run.design().capacity();
    wantedRps = target == null ? null : target.wantedRps();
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
      doc.bullets(
          Stream.concat(PoolSizeAdvice.connectionPools(basis).stream(), remarks(basis).stream())
              .toList());
    } else {
      addVariants(basis);
    }
    boolean onlyHeading = doc.blocks().size() == 1;
    if (wantedRps != null && basis.stream().anyMatch(ranking -> ranking.point().atCapacity())) {
      doc.paragraph(assumptions(wantedRps));
    }
    return onlyHeading ? List.of() : doc.blocks();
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
    sentences.addAll(remarks(List.of(ranking)));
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
    if (wantedRps != null) {
      String cores = "Cores for " + Unit.PER_SECOND.exact(wantedRps) + ", estimated";
      table.text(
          terminal ? "Cores" : cores,
          row -> estimate(row).map(e -> withDetail(e.cores(), e.remark())).orElse(NONE));
      table.number(terminal ? "MB" : "Memory, MB, estimated", this::memory);
    }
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
    return withDetail(found.name(), found.evidence());
  }

  private TableEntry memory(Row row) {
    Optional<Double> megabytes = estimate(row).map(CoreEstimate::memoryMb);
    return megabytes.map(mb -> TableEntry.of(Unit.MEGABYTES.number(mb))).orElse(NONE);
  }

  private TableEntry withDetail(String text, String detail) {
    return TableEntry.of(text, terminal ? "" : detail);
  }

  private Optional<CoreEstimate> estimate(Row row) {
    return wantedRps != null
            && row.cell.point().atCapacity()
            && row.ranking.cells().contains(row.cell)
        ? Optional.of(CoreEstimate.of(run, row.cell, wantedRps))
        : Optional.empty();
  }

  /** Returns the remarks on the estimates for a terminal, whose table has no room for them. */
  private List<String> remarks(List<Ranking> rankings) {
    var names = new LinkedHashMap<String, List<String>>();
    for (Row row : rows(rankings)) {
      String remark = estimate(row).map(CoreEstimate::remark).orElse("");
      if (terminal && !remark.isEmpty()) {
        names.computeIfAbsent(remark, _ -> new ArrayList<>()).add(name(row));
      }
    }
    return names.entrySet().stream()
        .map(e -> "Cores for " + English.list(e.getValue()) + ": " + e.getKey() + ".")
        .toList();
  }

  private String name(Row row) {
    return alone ? row.cell.point().label() : row.cell.contender();
  }

  private static List<Row> rows(List<Ranking> rankings) {
    return rankings.stream()
        .flatMap(ranking -> ranking.all().stream().map(cell -> new Row(ranking, cell)))
        .toList();
  }

  private String assumptions(double wanted) {
    String assumptions =
        terminal
            ? "It assumes that both grow in step with the rate, and that no backend, lock or pool gives out first."
            : "It assumes cores like these, the same requests, and capacity and memory that grow in step with the cores, and it leaves no headroom. "
                + "A pool or a real backend that had room here may give out first. A range follows the 95% interval of the capacity.";
    return "The cores and memory are an extrapolation to %s, not a measurement. %s"
        .formatted(Unit.PER_SECOND.exact(wanted), assumptions);
  }
}
