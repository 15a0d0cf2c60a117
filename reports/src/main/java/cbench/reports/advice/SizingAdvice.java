package cbench.reports.advice;

import static cbench.reports.page.TableEntry.NONE;
import static java.util.Objects.requireNonNull;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.analysis.Ranking;
import cbench.reports.page.Block;
import cbench.reports.page.Document;
import cbench.reports.page.English;
import cbench.reports.page.TableBuilder;
import cbench.reports.page.TableEntry;
import cbench.reports.text.CellFormat;
import cbench.reports.text.Findings;
import cbench.results.ContenderInfo;
import cbench.results.LatencyTarget;
import cbench.results.Sizing;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Numbers;
import cbench.results.metrics.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Writes the section that says how many instances, cores, threads and connections the wanted rate
 * needs.
 */
final class SizingAdvice {
  /** A simulation that is further than this from the measured capacity sizes nothing. */
  private static final double MOST_ERROR = 0.1;

  /**
   * At most one of {@code fleet} and {@code copies} is set. Neither is if no size meets the target.
   */
  private record Row(Cell cell, @Nullable FleetText fleet, @Nullable MeasuredCopies copies) {
    long instances() {
      return fleet != null ? fleet.fleet().instances() : copies != null ? copies.instances() : 0;
    }

    @Nullable Integer cores() {
      return fleet != null ? Integer.valueOf(fleet.fleet().cores()) : cell.serverCores();
    }

    long allCores() {
      return instances() == 0
          ? Long.MAX_VALUE
          : instances() * Objects.requireNonNullElse(cores(), 1);
    }
  }

  private final MeasuredRun run;
  private final double wantedRps;
  private final Document doc = new Document();

  private SizingAdvice(MeasuredRun run, double wantedRps) {
    this.run = run;
    this.wantedRps = wantedRps;
  }

  /** A terminal shows only the variant that the findings describe. */
  static List<Block> of(MeasuredRun run, List<Ranking> basis, boolean terminal) {
    LatencyTarget target = run.design().capacity();
    List<Ranking> searches =
        basis.stream()
            .filter(ranking -> ranking.point().atCapacity() && !ranking.cells().isEmpty())
            .toList();
    if (target == null || target.wantedRps() == null || searches.isEmpty()) {
      return List.of();
    }
    var advice = new SizingAdvice(run, target.wantedRps());
    advice.doc.heading(2, "Sizing");
    advice.doc.paragraph(
        "These sizes serve %s and %s%% more as headroom, with %s. They assume a load balancer that takes the instances in turn.%s"
            .formatted(
                Unit.PER_SECOND.exact(advice.wantedRps),
                Numbers.plain(100 * (Sizing.HEADROOM - 1)),
                run.target(),
                run.results().sizings() == null || run.results().sizings().isEmpty()
                    ? ""
                    : " The simulation that predicts them leaves out contention among many real cores."));
    for (Ranking ranking : searches) {
      if (!terminal
          || searches.size() == 1
          || ranking.point().variables().equals(Findings.variant(run))) {
        advice.add(ranking);
      }
    }
    return advice.doc.blocks();
  }

  private void add(Ranking ranking) {
    if (!ranking.point().variables().isEmpty()) {
      doc.paragraph("With " + English.settings(ranking.point().variables()) + ":");
    }
    // The members of a family that differ only in what is sized come out alike.
    var distinct = new LinkedHashMap<String, Row>();
    for (Cell cell : ranking.cells()) {
      Row row = row(cell);
      distinct.putIfAbsent(name(row), row);
    }
    List<Row> rows =
        distinct.values().stream().sorted(Comparator.comparingLong(Row::allCores)).toList();
    doc.add(
        new TableBuilder<>(rows)
            .label("Contender", this::name)
            .number(
                "Instances",
                row ->
                    TableEntry.of(
                        row.instances() == 0
                            ? "none will do"
                            : Unit.COUNT.number((double) row.instances())))
            .number(
                "Cores each",
                row ->
                    row.instances() == 0 || row.cores() == null
                        ? NONE
                        : TableEntry.of("" + row.cores()))
            .text(
                "Sizes",
                row ->
                    row.fleet != null
                        ? TableEntry.of(row.fleet.settings())
                        : row.copies != null ? TableEntry.of("as given") : NONE)
            .number(
                CellFormat.heading(run.targetMetric()),
                row ->
                    row.fleet == null
                        ? NONE
                        : TableEntry.of(Unit.MILLISECONDS.number(row.fleet.fleet().latencyMs())))
            .number("MB each, measured", this::memory)
            .build());
    advise(rows.getFirst(), rows);
  }

  private void advise(Row best, List<Row> rows) {
    var sentences =
        new ArrayList<>(
            best.fleet != null
                ? best.fleet.sentences()
                : best.copies != null
                    ? best.copies.sentences()
                    : List.of("No number of instances meets the target."));
    List<String> alike =
        rows.stream()
            .skip(1)
            .filter(row -> row.instances() > 0 && row.allCores() == best.allCores())
            .map(this::name)
            .toList();
    if (!alike.isEmpty()) {
      sentences.add(
          1,
          English.list(alike)
              + (alike.size() == 1 ? " needs" : " need")
              + " no more cores than that.");
    }
    for (Row row : rows) {
      sizing(row.cell)
          .filter(sizing -> !describes(sizing, row.cell))
          .ifPresent(
              sizing ->
                  sentences.add(
                      "The simulation gives %s a capacity of %s, which is too far from the measured one to size it by."
                          .formatted(
                              row.cell.contender(),
                              Unit.PER_SECOND.format(requireNonNull(sizing.capacityRps())))));
    }
    doc.bullets(sentences);
    Sizing.Confirmation part = best.fleet == null ? null : best.fleet.fleet().confirmation();
    if (best.fleet != null && part != null) {
      doc.paragraph(best.fleet.confirmation(part));
      doc.add(new Block.Code(part.command()));
    }
  }

  private Row row(Cell cell) {
    Sizing sizing = sizing(cell).filter(own -> describes(own, cell)).orElse(null);
    if (sizing == null) {
      return new Row(cell, null, MeasuredCopies.of(cell, wantedRps).orElse(null));
    }
    Sizing.Fleet fleet = sizing.fleet();
    if (fleet == null) {
      return new Row(cell, null, null);
    }
    ContenderInfo info = run.info(cell);
    var unsized = new HashMap<>(info.swept());
    unsized.keySet().removeAll(fleet.options().keySet());
    return new Row(
        cell,
        new FleetText(
            run, info.family() + English.aside(English.settings(unsized)), fleet, wantedRps),
        null);
  }

  private Optional<Sizing> sizing(Cell cell) {
    return Objects.requireNonNullElse(run.results().sizings(), List.<Sizing>of()).stream()
        .filter(
            sizing ->
                sizing.contender().equals(cell.contender())
                    && sizing.variables().equals(cell.point().variables()))
        .findFirst();
  }

  private boolean describes(Sizing sizing, Cell cell) {
    double measured = Objects.requireNonNullElse(cell.figure(Metric.CAPACITY, null), 0.0);
    Double predicted = sizing.capacityRps();
    return predicted == null || Math.abs(predicted - measured) <= MOST_ERROR * measured;
  }

  private String name(Row row) {
    return row.fleet == null ? row.cell.contender() : row.fleet.contender();
  }

  private TableEntry memory(Row row) {
    Double megabytes = row.cell.figure(Metric.MEMORY, null);
    return megabytes == null
            || row.instances() == 0
            || !Objects.equals(row.cores(), row.cell.serverCores())
        ? NONE
        : TableEntry.of(Unit.MEGABYTES.number(megabytes));
  }
}
