package cbench.reports.text;

import static cbench.reports.text.TableSection.brief;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.Flaw;
import cbench.reports.analysis.MeanLimit;
import cbench.reports.analysis.Ranking;
import cbench.reports.page.Block;
import cbench.reports.page.Block.Column;
import cbench.reports.page.Document;
import cbench.reports.page.English;
import cbench.reports.page.TableBuilder;
import cbench.reports.page.TableEntry;
import cbench.results.Measurement.Counts;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Numbers;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Builds the tables of one section. A terminal gets shorter headings and fewer figures. */
final class SectionTables {
  private final TableSection section;
  private final boolean terminal;
  private final Metric tail;
  private final TableBuilder<Cell> main;

  /** The metrics that the main table covers. A page folds the others away below it. */
  private final Set<Metric> covered = EnumSet.noneOf(Metric.class);

  private SectionTables(TableSection section, boolean terminal) {
    this.section = section;
    this.terminal = terminal;
    tail = section.tail();
    main = new TableBuilder<>(section.cells());
    addMainColumns();
  }

  static List<Block> terminal(TableSection section) {
    return new SectionTables(section, true).blocks();
  }

  static List<Block> page(TableSection section, boolean ranked) {
    var tables = new SectionTables(section, false);
    if (ranked && section.point() != null) {
      // The quickest to recover may have got there by refusing requests, which makes no winner.
      Ranking.at(section.run(), section.point())
          .filter(ranking -> ranking.judged() && ranking.metric() != Metric.RECOVERY)
          .ifPresent(tables::addStandings);
    }
    return tables.blocks();
  }

  private void addMainColumns() {
    main.text(terminal ? "" : section.point() == null ? "Load" : "Contender", this::mainName);
    mean(Metric.CAPACITY, "capacity");
    if (!terminal) {
      main.number(
          "Confirmed over, s",
          cell -> TableEntry.orNone(CapacityText.confirmedOver(List.of(cell))));
    }
    mean(Metric.THROUGHPUT, "req/s");
    main.add(new Column(terminal ? "limit" : "Limit, req/s", !terminal), SectionTables::limit);
    figure(Metric.SHARE_OF_LIMIT, "Share of limit, %", "% of it");
    figure(Metric.P50, "Median, ms", "p50 ms");
    figure(tail, brief(tail) + ", ms", brief(tail) + " ms");
    main.text(terminal ? "not ok" : "Not ok", cell -> CellFormat.notOk(cell.counts()));
    figure(Metric.ATTEMPTS, "Attempts per request", "attempts");
    mean(Metric.RECOVERY, "recovery s");
    figure(Metric.JOB_P50, "Job median, ms", "job p50");
    if (terminal && section.cells().stream().allMatch(cell -> cell.point().atRest())) {
      main.number("overhead %", cell -> CellFormat.figure(cell, Metric.OVERHEAD));
      main.number("threads", cell -> CellFormat.figure(cell, Metric.THREADS));
    }
    usage(Metric.IDLE, "Idle CPU, %", "idle %");
    if (!terminal) {
      usage(Metric.OVERHEAD, "Overhead, %", "");
    }
    usage(Metric.MEMORY, "Memory, MB", "MB");
    if (section.cells().stream().anyMatch(cell -> cell.has(Metric.SERVICES_CPU))) {
      figure(Metric.CPU_PER_REQUEST, "Server's CPU per request, µs", "CPU µs");
      figure(Metric.SERVICES_CPU, "Services' CPU per request, µs", "services µs");
    }
  }

  private void figure(Metric metric, String onPage, String inTerminal) {
    covered.add(metric);
    main.number(terminal ? inTerminal : onPage, cell -> CellFormat.figure(cell, metric));
  }

  /** Adds a mean with its margin. At capacity, throughput would only repeat the capacity. */
  private void mean(Metric metric, String inTerminal) {
    covered.add(metric);
    boolean numeric = !terminal || metric != Metric.RECOVERY;
    Predicate<Cell> repeats = cell -> metric == Metric.THROUGHPUT && cell.point().atCapacity();
    main.add(
        new Column(terminal ? inTerminal : CellFormat.heading(metric), numeric),
        cell -> repeats.test(cell) ? TableEntry.NONE : CellFormat.withMargin(cell, metric));
  }

  /** Adds a figure of the server's CPU or memory, whose margin only a page has room for. */
  private void usage(Metric metric, String onPage, String inTerminal) {
    covered.add(metric);
    main.number(
        terminal ? inTerminal : onPage,
        cell -> terminal ? CellFormat.figure(cell, metric) : CellFormat.withMargin(cell, metric));
  }

  private static TableEntry limit(Cell cell) {
    MeanLimit limit = cell.limit();
    return limit == null || cell.point().atRest()
        ? TableEntry.NONE
        : TableEntry.of(Metric.THROUGHPUT.unit().number(limit.rps()), limit.bottleneck());
  }

  private void addStandings(Ranking ranking) {
    main.text(
        English.capital(ranking.label()) + " against the best", cell -> standing(ranking, cell));
  }

  private static TableEntry standing(Ranking ranking, Cell cell) {
    if (cell.equals(ranking.leader())) {
      return ranking.won()
          ? TableEntry.of("winner").in(TableEntry.Tone.GOOD)
          : TableEntry.of("best figure");
    }
    return ranking
        .contrast(cell, ranking.leader())
        .filter(_ -> ranking.cells().contains(cell))
        .map(contrast -> ContrastText.entry(ranking.metric(), contrast))
        .orElse(TableEntry.NONE);
  }

  private List<Block> blocks() {
    var doc = new Document();
    doc.add(main.build());
    if (section.cells().stream().anyMatch(this::footnoted)) {
      doc.paragraph("* " + Flaw.Kind.ANSWERS_EARLY.label());
    }
    doc.addAll(PhaseTables.of(section, this::name));
    List<String> kinds = TableSection.kinds(section.cells());
    if (!kinds.isEmpty()) {
      doc.add(byKind(kinds));
    }
    doc.addAll(FailureText.causes(section.cells(), this::name));
    List<Block> responses = ResponseText.table(section.cells(), this::name);
    boolean matter = ResponseText.matter(section.run(), section.cells());
    doc.addAll(matter ? responses : List.of());
    if (!terminal) {
      var folded = new ArrayList<>(List.of(otherFigures()));
      folded.addAll(matter ? List.of() : responses);
      String where = section.point() == null ? "for " + section.title() : section.point().phrase();
      doc.add(new Block.Fold("More figures " + where, folded));
    }
    return doc.blocks();
  }

  private Block byKind(List<String> kinds) {
    record Row(Cell cell, String kind, Counts counts) {}
    var rows = new ArrayList<Row>();
    for (String kind : kinds) {
      section.cells().forEach(cell -> rows.add(new Row(cell, kind, cell.pooled(kind).counts())));
    }
    var table =
        new TableBuilder<>(rows)
            .text("", row -> name(row.cell))
            .label("Request", Row::kind)
            .number("Ok", row -> TableEntry.of(Numbers.plain((double) row.counts.ok())));
    List<Metric> latencies = List.of(Metric.P50, Metric.P90, Metric.P99, Metric.MAX);
    for (Metric metric : terminal ? latencies.subList(0, 3) : latencies) {
      table.number(brief(metric) + " ms", row -> CellFormat.figure(row.cell, metric, row.kind));
    }
    return table.text("Not ok", row -> CellFormat.notOk(row.counts)).build();
  }

  private Block otherFigures() {
    var table = new TableBuilder<>(section.cells()).text("", this::name);
    table.number("Rounds", cell -> TableEntry.of(Numbers.plain(cell.rounds().size())));
    for (Metric metric : Metric.values()) {
      if (!covered.contains(metric) && !metric.countsRequests()) {
        String heading = metric.isLatency() ? brief(metric) + ", ms" : CellFormat.heading(metric);
        table.number(heading, cell -> CellFormat.figure(cell, metric));
      }
    }
    return table.build();
  }

  /** A terminal's main table gains a column for jobs, which leaves no room for this remark. */
  private boolean footnoted(Cell cell) {
    return terminal && cell.flaw().filter(f -> f.kind() == Flaw.Kind.ANSWERS_EARLY).isPresent();
  }

  private TableEntry mainName(Cell cell) {
    return footnoted(cell)
        ? TableEntry.of(section.name(cell) + "*")
        : CellFormat.name(section.run(), cell, section.name(cell));
  }

  private TableEntry name(Cell cell) {
    return terminal ? TableEntry.of(section.name(cell)) : mainName(cell);
  }
}
