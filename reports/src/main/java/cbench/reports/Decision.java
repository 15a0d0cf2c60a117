package cbench.reports;

import cbench.reports.page.Block;
import cbench.reports.page.Block.Bullets;
import cbench.reports.page.Block.Figure;
import cbench.reports.page.Block.Fold;
import cbench.reports.page.Block.Heading;
import cbench.reports.page.Block.Paragraph;
import cbench.reports.page.Entry;
import cbench.reports.page.TableBuilder;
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
final class Decision {
  /**
   * With more variants than this, a page folds all but the findings' own, and a terminal drops
   * them.
   */
  private static final int MOST_OPEN = 3;

  private record Row(Ranking ranking, Cell cell) {}

  private final Grid grid;
  private final List<Ranking> basis;
  private final boolean brief;
  private final boolean alone;
  private final @Nullable Double wantedRps;

  private Decision(Grid grid, boolean brief) {
    this.grid = grid;
    this.brief = brief;
    basis = grid.results().design().gate() == null ? Basis.of(grid) : List.of();
    alone = grid.names().size() == 1;
    LatencyTarget target = grid.results().design().capacity();
    wantedRps = target == null ? null : target.wantedRps();
  }

  /** {@code figures} are the charts of where the winner changes. */
  static List<Block> page(Grid grid, List<Figure> figures) {
    return new Decision(grid, false).blocks(figures);
  }

  static List<Block> terminal(Grid grid) {
    return new Decision(grid, true).blocks(List.of());
  }

  private List<Block> blocks(List<Figure> figures) {
    var blocks = new ArrayList<Block>();
    addBullets(blocks, Lead.all(grid, basis).stream().map(Lead::sentence).toList());
    blocks.addAll(figures);
    if (alone && !basis.isEmpty()) {
      blocks.add(table(basis));
      addBullets(blocks, remarks(basis));
    } else if (!basis.isEmpty()) {
      Map<String, String> told = Findings.variant(grid);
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
    var sentences = new ArrayList<>(Pools.sentences(grid, ranking));
    sentences.addAll(remarks(List.of(ranking)));
    List<String> missing = new ArrayList<>(grid.names());
    missing.removeAll(ranking.all().stream().map(Cell::contender).toList());
    if (!missing.isEmpty()) {
      sentences.add("There is no such figure for " + Words.list(missing) + ".");
    }
    addBullets(blocks, sentences);

    return blocks;
  }

  private Block table(List<Ranking> rankings) {
    var table =
        new TableBuilder<>(rows(rankings))
            .text("Place", this::place)
            .text(alone ? "Load" : "Contender", row -> Entries.name(grid, row.cell(), name(row)));
    for (Metric metric : rankings.stream().map(Ranking::metric).distinct().toList()) {
      table.number(
          Words.capital(metric.label()) + ", " + metric.unit().symbol(),
          row ->
              row.ranking().metric() == metric ? Entries.figure(row.cell(), metric) : Entry.NONE);
    }
    table.text("Bottleneck", this::bottleneck);
    if (wantedRps != null) {
      table
          .text(
              brief ? "Cores" : "Cores for " + Unit.PER_SECOND.exact(wantedRps) + ", estimated",
              row ->
                  estimate(row)
                      .map(one -> Entry.of(one.cores(), brief ? "" : one.remark()))
                      .orElse(Entry.NONE))
          .number(
              brief ? "MB" : "Memory, MB, estimated",
              row ->
                  estimate(row)
                      .map(Estimate::memoryMb)
                      .map(mb -> Entry.of(Unit.MEGABYTES.number(mb)))
                      .orElse(Entry.NONE));
    }
    return table.build();
  }

  private Entry place(Row row) {
    if (row.ranking().unplaced().contains(row.cell())) {
      return alone ? Entry.NONE : Entry.of("none").in(Entry.Tone.BAD);
    }
    return row.ranking().judged() && !row.cell().hasNoCapacity()
        ? Place.entry(row.ranking(), row.cell())
        : Entry.NONE;
  }

  private Entry bottleneck(Row row) {
    Bottleneck found = Bottleneck.of(grid, row.cell());
    return Entry.of(found.name(), brief ? "" : found.evidence());
  }

  private Optional<Estimate> estimate(Row row) {
    return wantedRps == null
            || row.ranking().metric() != Metric.CAPACITY
            || row.ranking().unplaced().contains(row.cell())
        ? Optional.empty()
        : Optional.of(Estimate.of(grid, row.cell(), wantedRps));
  }

  /** What qualifies the estimates, which a terminal's table has no room for. */
  private List<String> remarks(List<Ranking> rankings) {
    var names = new LinkedHashMap<String, List<String>>();
    for (Row row : rows(rankings)) {
      estimate(row)
          .map(Estimate::remark)
          .filter(remark -> brief && !remark.isEmpty())
          .ifPresent(
              remark -> names.computeIfAbsent(remark, _ -> new ArrayList<>()).add(name(row)));
    }
    return names.entrySet().stream()
        .map(entry -> "Cores for " + Words.list(entry.getValue()) + ": " + entry.getKey() + ".")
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
