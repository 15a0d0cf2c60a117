package cbench.reports.advice;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.analysis.Ranking;
import cbench.reports.analysis.Standing;
import cbench.reports.page.Block;
import cbench.reports.page.Block.Bullets;
import cbench.reports.page.Block.Figure;
import cbench.reports.page.Block.Fold;
import cbench.reports.page.Block.Heading;
import cbench.reports.page.Block.Paragraph;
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
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Which contender, how large, and on how many cores. A gate asks none of that. */
public final class Decision {
  /**
   * With more variants than this, a page folds all but the findings' own, and a terminal drops
   * them.
   */
  private static final int MOST_OPEN = 3;

  private record Row(Ranking ranking, Cell cell) {}

  private final MeasuredRun run;
  private final List<Ranking> basis;
  private final boolean brief;
  private final boolean alone;
  private final @Nullable Double wantedRps;

  private Decision(MeasuredRun run, boolean brief) {
    this.run = run;
    this.brief = brief;
    basis = run.results().design().gate() == null ? DecisionBasis.of(run) : List.of();
    alone = run.names().size() == 1;
    LatencyTarget target = run.results().design().capacity();
    wantedRps = target == null ? null : target.wantedRps();
  }

  /** {@code figures} are the charts of where the winner changes. */
  public static List<Block> page(MeasuredRun run, List<Figure> figures) {
    return new Decision(run, false).blocks(figures);
  }

  public static List<Block> terminal(MeasuredRun run) {
    return new Decision(run, true).blocks(List.of());
  }

  private List<Block> blocks(List<Figure> figures) {
    var blocks = new ArrayList<Block>();
    addBullets(
        blocks, WinnerByVariable.all(run, basis).stream().map(WinnerByVariable::sentence).toList());
    blocks.addAll(figures);
    if (alone && !basis.isEmpty()) {
      blocks.add(table(basis));
      addBullets(blocks, remarks(basis));
    } else if (!basis.isEmpty()) {
      Map<String, String> told = Findings.variant(run);
      Predicate<Ranking> open =
          ranking -> basis.size() <= MOST_OPEN || ranking.point().variables().equals(told);
      for (Ranking ranking : basis.stream().filter(open).toList()) {
        blocks.add(brief ? new Paragraph(title(ranking) + ":") : new Heading(3, title(ranking)));
        blocks.addAll(variant(ranking));
      }
      List<Block> folded =
          basis.stream()
              .filter(ranking -> !brief && !open.test(ranking))
              .<Block>map(ranking -> new Fold(title(ranking), variant(ranking)))
              .toList();
      blocks.addAll(Fold.ifMany(folded.size(), "other setting", folded));
    }
    if (blocks.isEmpty()) {
      return blocks;
    }
    if (wantedRps != null
        && basis.stream().anyMatch(ranking -> ranking.metric() == Metric.CAPACITY)) {
      blocks.add(new Paragraph(assumptions(wantedRps)));
    }
    blocks.addFirst(new Heading(2, "Decision"));
    return blocks;
  }

  private static String title(Ranking ranking) {
    return "By " + ranking.subject() + " " + ranking.conditions();
  }

  private List<Block> variant(Ranking ranking) {
    var blocks = new ArrayList<Block>(List.of(table(List.of(ranking))));
    var sentences = new ArrayList<>(PoolSizeAdvice.sentences(run, ranking));
    sentences.addAll(remarks(List.of(ranking)));
    List<String> missing = new ArrayList<>(run.names());
    missing.removeAll(ranking.all().stream().map(Cell::contender).toList());
    if (!missing.isEmpty()) {
      sentences.add("There is no such figure for " + English.list(missing) + ".");
    }
    addBullets(blocks, sentences);

    return blocks;
  }

  private Block table(List<Ranking> rankings) {
    var table =
        new TableBuilder<>(rows(rankings))
            .text("Place", this::place)
            .text(alone ? "Load" : "Contender", row -> CellFormat.name(run, row.cell(), name(row)));
    for (Metric metric : rankings.stream().map(Ranking::metric).distinct().toList()) {
      table.number(
          English.capital(metric.label()) + ", " + metric.unit().symbol(),
          row ->
              row.ranking().metric() == metric
                  ? CellFormat.figure(row.cell(), metric)
                  : TableEntry.NONE);
    }
    table.text("Bottleneck", this::bottleneck);
    if (wantedRps != null) {
      table
          .text(
              brief ? "Cores" : "Cores for " + Unit.PER_SECOND.exact(wantedRps) + ", estimated",
              row ->
                  estimate(row)
                      .map(one -> TableEntry.of(one.cores(), brief ? "" : one.remark()))
                      .orElse(TableEntry.NONE))
          .number(
              brief ? "MB" : "Memory, MB, estimated",
              row ->
                  estimate(row)
                      .map(CoreEstimate::memoryMb)
                      .map(mb -> TableEntry.of(Unit.MEGABYTES.number(mb)))
                      .orElse(TableEntry.NONE));
    }
    return table.build();
  }

  private TableEntry place(Row row) {
    if (row.ranking().unplaced().contains(row.cell())) {
      return alone ? TableEntry.NONE : TableEntry.of("none").in(TableEntry.Tone.BAD);
    }
    return row.ranking().judged() && !row.cell().hasNoCapacity()
        ? Standing.entry(row.ranking(), row.cell())
        : TableEntry.NONE;
  }

  private TableEntry bottleneck(Row row) {
    Bottleneck found = Bottleneck.of(run, row.cell());
    return TableEntry.of(found.name(), brief ? "" : found.evidence());
  }

  private Optional<CoreEstimate> estimate(Row row) {
    return wantedRps == null
            || row.ranking().metric() != Metric.CAPACITY
            || row.ranking().unplaced().contains(row.cell())
        ? Optional.empty()
        : Optional.of(CoreEstimate.of(run, row.cell(), wantedRps));
  }

  /** What qualifies the estimates, which a terminal's table has no room for. */
  private List<String> remarks(List<Ranking> rankings) {
    var names = new LinkedHashMap<String, List<String>>();
    for (Row row : rows(rankings)) {
      estimate(row)
          .map(CoreEstimate::remark)
          .filter(remark -> brief && !remark.isEmpty())
          .ifPresent(
              remark -> names.computeIfAbsent(remark, _ -> new ArrayList<>()).add(name(row)));
    }
    return names.entrySet().stream()
        .map(entry -> "Cores for " + English.list(entry.getValue()) + ": " + entry.getKey() + ".")
        .toList();
  }

  private String name(Row row) {
    return alone ? row.cell().point().label() : row.cell().contender();
  }

  private static List<Row> rows(List<Ranking> rankings) {
    return rankings.stream()
        .flatMap(ranking -> ranking.all().stream().map(cell -> new Row(ranking, cell)))
        .toList();
  }

  private static void addBullets(List<Block> blocks, List<String> sentences) {
    if (!sentences.isEmpty()) {
      blocks.add(new Bullets(sentences));
    }
  }

  private String assumptions(double wanted) {
    String opening =
        "The cores and memory are an extrapolation to "
            + Unit.PER_SECOND.exact(wanted)
            + ", not a measurement. ";
    return brief
        ? opening
            + "It assumes that both grow in step with the rate, and that no backend, lock or pool gives out first."
        : opening
            + "It assumes cores like these, the same requests, and capacity and memory that grow in step with the cores, and it leaves no headroom. "
            + "A pool or a real backend that had room here may give out first. "
            + "A range follows the 95% interval of the capacity.";
  }
}
