package cbench.reports.text;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.LoadPoint;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.analysis.Ranking;
import cbench.reports.page.Block;
import cbench.reports.page.Block.Fold;
import cbench.reports.page.Block.Heading;
import cbench.reports.page.Block.Paragraph;
import cbench.reports.page.English;
import cbench.reports.page.TableBuilder;
import cbench.reports.page.TableEntry;
import cbench.reports.page.TableEntry.Tone;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The report's table for each load point, with the lesser figures folded away beneath it. */
public final class ResultTables {
  /** With more tables than this, only those that a finding cites start open. */
  private static final int MOST_OPEN = 8;

  private static final List<Metric> LATENCIES =
      Stream.of(Metric.values()).filter(Metric::isLatency).toList();

  /** The server's figures that have a column in the main table. */
  private static final Set<Metric> MAIN =
      Set.of(
          Metric.CAPACITY,
          Metric.THROUGHPUT,
          Metric.SHARE_OF_LIMIT,
          Metric.RECOVERY,
          Metric.JOB_P50,
          Metric.IDLE,
          Metric.OVERHEAD,
          Metric.MEMORY);

  private static final List<Metric> LESSER =
      Stream.of(Metric.values())
          .filter(metric -> !metric.perRequestKind() && !MAIN.contains(metric))
          .toList();

  private final MeasuredRun run;

  private ResultTables(MeasuredRun run) {
    this.run = run;
  }

  public static List<Block> of(MeasuredRun run) {
    var tables = new ResultTables(run);
    List<TableSection> sections = TableSection.of(run);
    List<LoadPoint> cited = Findings.cited(run);
    var blocks = new ArrayList<Block>();
    blocks.add(new Heading(2, "Results"));
    blocks.add(
        new Paragraph(
            "Means over the rounds, ± the 95% interval. Percentiles pool the rounds, and a dash stands where fewer than ten requests lie beyond one or nothing was measured."
                + (run.cells().stream().allMatch(cell -> cell.limit() == null)
                    ? ""
                    : " The limit is the most that theory allows, with its bottleneck.")));
    if (run.points().stream().anyMatch(LoadPoint::atCapacity)) {
      blocks.add(new Paragraph(CapacityText.definition(run) + " " + CapacityText.OWN_RATE));
    }
    var folded = new ArrayList<Block>();
    for (TableSection section : sections) {
      if (sections.size() <= MOST_OPEN || cited.contains(section.point())) {
        blocks.add(new Heading(3, section.title()));
        blocks.addAll(tables.section(section));
      } else {
        folded.add(new Fold(section.title(), tables.section(section)));
      }
    }
    blocks.addAll(Fold.ifMany(folded.size(), "other load point", folded));
    return blocks;
  }

  private List<Block> section(TableSection section) {
    var blocks = new ArrayList<Block>();
    Metric tail = section.tail();
    var table =
        new TableBuilder<>(section.cells())
            .text(section.point() == null ? "Load" : "Contender", cell -> name(section, cell))
            .number("Capacity, req/s", cell -> CellFormat.withMargin(cell, Metric.CAPACITY))
            .number("Confirmed over, s", CellFormat::confirmation)
            .number("Throughput, req/s", CellFormat::throughput)
            .number("Limit, req/s", CellFormat::limit)
            .number("Share of limit, %", cell -> CellFormat.figure(cell, Metric.SHARE_OF_LIMIT))
            .number("Median, ms", cell -> CellFormat.figure(cell, Metric.P50))
            .number(TableSection.brief(tail) + ", ms", cell -> CellFormat.figure(cell, tail))
            .text("Not ok", cell -> CellFormat.notOk(cell.pooled(null).counts()))
            .number("Time to recover, s", cell -> CellFormat.withMargin(cell, Metric.RECOVERY))
            .number("Job median, ms", cell -> CellFormat.figure(cell, Metric.JOB_P50))
            .number("Idle CPU, %", cell -> CellFormat.withMargin(cell, Metric.IDLE))
            .number("Overhead, %", cell -> CellFormat.withMargin(cell, Metric.OVERHEAD))
            .number("Memory, MB", cell -> CellFormat.withMargin(cell, Metric.MEMORY));
    Optional.ofNullable(section.point())
        .flatMap(point -> Ranking.at(run, point))

        // A gate judges by its own threshold, which a tie here might seem to contradict.
        .filter(ranking -> ranking.judged() && run.results().design().gate() == null)
        // The quickest to recover may have got there by refusing requests, which makes no winner.
        .filter(ranking -> ranking.metric() != Metric.RECOVERY)
        .ifPresent(
            ranking ->
                table.text(
                    English.capital(ranking.subject()) + " against the best",
                    cell -> standing(ranking, cell)));

    blocks.add(table.build());
    blocks.addAll(PhaseTables.of(section, cell -> name(section, cell)));
    if (!section.kinds().isEmpty()) {
      blocks.add(
          section.byKind(
              cell -> name(section, cell),
              List.of(Metric.P50, Metric.P90, Metric.P99, Metric.MAX)));
    }
    var folded = new ArrayList<>(List.of(more(section, tail)));
    ResponseText.table(section.cells(), cell -> name(section, cell))
        .ifPresent(ResponseText.matter(run, section.cells()) ? blocks::add : folded::add);
    blocks.add(
        new Fold(
            "More figures "
                + (section.point() == null ? "for " + section.title() : section.point().phrase()),
            folded));
    return blocks;
  }

  private Block more(TableSection section, Metric tail) {
    var table =
        new TableBuilder<>(section.cells())
            .text("", cell -> name(section, cell))
            .number("Rounds", cell -> TableEntry.of(Numbers.plain(cell.rounds().size())));
    LATENCIES.stream()
        .filter(metric -> metric != Metric.P50 && metric != tail)
        .forEach(
            metric ->
                table.number(
                    TableSection.brief(metric) + ", ms", cell -> CellFormat.figure(cell, metric)));
    for (Metric metric : LESSER) {
      String symbol = metric.unit().symbol();
      table.number(
          English.capital(metric.label()) + (symbol.isEmpty() ? "" : ", " + symbol),
          cell -> CellFormat.figure(cell, metric));
    }
    return table.build();
  }

  private TableEntry name(TableSection section, Cell cell) {
    return CellFormat.name(run, cell, section.name(cell));
  }

  private static TableEntry standing(Ranking ranking, Cell cell) {
    if (!ranking.cells().contains(cell)) {
      return TableEntry.NONE;
    }
    if (cell.equals(ranking.leader())) {
      return ranking.won() ? TableEntry.of("winner").in(Tone.GOOD) : TableEntry.of("best measured");
    }
    return ranking
        .contrast(cell, ranking.leader())
        .map(contrast -> ContrastText.entry(ranking.metric(), contrast))
        .orElse(TableEntry.NONE);
  }
}
