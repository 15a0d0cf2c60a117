package cbench.reports;

import cbench.reports.page.Block;
import cbench.reports.page.Block.Fold;
import cbench.reports.page.Block.Heading;
import cbench.reports.page.Block.Paragraph;
import cbench.reports.page.Entry;
import cbench.reports.page.Entry.Tone;
import cbench.reports.page.TableBuilder;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The report's table for each load point, with the lesser figures folded away beneath it. */
final class ResultTables {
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

  private final Grid grid;

  private ResultTables(Grid grid) {
    this.grid = grid;
  }

  static List<Block> of(Grid grid) {
    var tables = new ResultTables(grid);
    List<Section> sections = Section.of(grid);
    List<Point> cited = Findings.cited(grid);
    var blocks = new ArrayList<Block>();
    blocks.add(new Heading(2, "Results"));
    blocks.add(
        new Paragraph(
            "Means over the rounds, ± the 95% interval. Percentiles pool the rounds, and a dash stands where fewer than ten requests lie beyond one or nothing was measured."
                + (grid.cells().stream().allMatch(cell -> cell.limit() == null)
                    ? ""
                    : " The limit is the most that theory allows, with its bottleneck.")));
    if (grid.points().stream().anyMatch(Point::atCapacity)) {
      blocks.add(new Paragraph(Capacities.definition(grid) + " " + Capacities.OWN_RATE));
    }
    var folded = new ArrayList<Block>();
    for (Section section : sections) {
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

  private List<Block> section(Section section) {
    var blocks = new ArrayList<Block>();
    Metric tail = section.tail();
    var table =
        new TableBuilder<>(section.cells())
            .text(section.point() == null ? "Load" : "Contender", cell -> name(section, cell))
            .number("Capacity, req/s", cell -> Entries.withMargin(cell, Metric.CAPACITY))
            .number("Confirmed over, s", Entries::confirmation)
            .number("Throughput, req/s", Entries::throughput)
            .number("Limit, req/s", Entries::limit)
            .number("Share of limit, %", cell -> Entries.figure(cell, Metric.SHARE_OF_LIMIT))
            .number("Median, ms", cell -> Entries.figure(cell, Metric.P50))
            .number(Section.brief(tail) + ", ms", cell -> Entries.figure(cell, tail))
            .text("Not ok", cell -> Entries.notOk(cell.pooled(null).counts()))
            .number("Time to recover, s", cell -> Entries.withMargin(cell, Metric.RECOVERY))
            .number("Job median, ms", cell -> Entries.figure(cell, Metric.JOB_P50))
            .number("Idle CPU, %", cell -> Entries.withMargin(cell, Metric.IDLE))
            .number("Overhead, %", cell -> Entries.withMargin(cell, Metric.OVERHEAD))
            .number("Memory, MB", cell -> Entries.withMargin(cell, Metric.MEMORY));
    Optional.ofNullable(section.point())
        .flatMap(point -> Ranking.at(grid, point))

        // A gate judges by its own threshold, which a tie here might seem to contradict.
        .filter(ranking -> ranking.judged() && grid.results().design().gate() == null)
        // The quickest to recover may have got there by refusing requests, which makes no winner.
        .filter(ranking -> ranking.metric() != Metric.RECOVERY)
        .ifPresent(
            ranking ->
                table.text(
                    Words.capital(ranking.subject()) + " against the best",
                    cell -> standing(ranking, cell)));

    blocks.add(table.build());
    blocks.addAll(CourseTables.of(section, cell -> name(section, cell)));
    if (!section.kinds().isEmpty()) {
      blocks.add(
          section.byKind(
              cell -> name(section, cell),
              List.of(Metric.P50, Metric.P90, Metric.P99, Metric.MAX)));
    }
    var folded = new ArrayList<>(List.of(more(section, tail)));
    ResponseText.table(section.cells(), cell -> name(section, cell))
        .ifPresent(ResponseText.matter(grid, section.cells()) ? blocks::add : folded::add);
    blocks.add(
        new Fold(
            "More figures "
                + (section.point() == null ? "for " + section.title() : section.point().phrase()),
            folded));
    return blocks;
  }

  private Block more(Section section, Metric tail) {
    var table =
        new TableBuilder<>(section.cells())
            .text("", cell -> name(section, cell))
            .number("Rounds", cell -> Entry.of(Numbers.plain(cell.rounds().size())));
    LATENCIES.stream()
        .filter(metric -> metric != Metric.P50 && metric != tail)
        .forEach(
            metric ->
                table.number(Section.brief(metric) + ", ms", cell -> Entries.figure(cell, metric)));
    for (Metric metric : LESSER) {
      String symbol = metric.unit().symbol();
      table.number(
          Words.capital(metric.label()) + (symbol.isEmpty() ? "" : ", " + symbol),
          cell -> Entries.figure(cell, metric));
    }
    return table.build();
  }

  private Entry name(Section section, Cell cell) {
    return Entries.name(grid, cell, section.name(cell));
  }

  private static Entry standing(Ranking ranking, Cell cell) {
    if (!ranking.cells().contains(cell)) {
      return Entry.NONE;
    }
    if (cell.equals(ranking.leader())) {
      return ranking.won() ? Entry.of("winner").in(Tone.GOOD) : Entry.of("best measured");
    }
    return ranking
        .contrast(cell, ranking.leader())
        .map(contrast -> Gaps.entry(ranking.metric(), contrast))
        .orElse(Entry.NONE);
  }
}
