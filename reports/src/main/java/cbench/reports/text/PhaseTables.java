package cbench.reports.text;

import static java.util.Objects.requireNonNull;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.PooledRequests;
import cbench.reports.analysis.RoundReading;
import cbench.reports.page.Block;
import cbench.reports.page.TableBuilder;
import cbench.reports.page.TableEntry;
import cbench.reports.stats.Interval;
import cbench.reports.stats.Sample;
import cbench.results.Course;
import cbench.results.Course.Disturbance;
import cbench.results.Load;
import cbench.results.Measurement;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Numbers;
import cbench.results.metrics.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The figures of each phase, and the recovery from each burst or stall where there are several. */
public final class PhaseTables {
  private record Stretch(Cell cell, int index, Sample throughput, PooledRequests requests) {}

  private record Episode(Cell cell, int index, Disturbance disturbance) {}

  private PhaseTables() {}

  public static List<Block> of(TableSection section, Function<Cell, TableEntry> name) {
    var tables = new ArrayList<Block>();
    List<Stretch> stretches =
        section.cells().stream()
            .filter(cell -> cell.rounds().stream().allMatch(m -> m.course() != null))
            .flatMap(
                cell ->
                    IntStream.range(0, cell.point().phases().size())
                        .mapToObj(i -> stretch(cell, i)))
            .sorted(Comparator.comparingInt(row -> section.point() == null ? 0 : row.index()))
            .toList();
    if (!stretches.isEmpty()) {
      tables.add(phases(stretches, name));
    }
    var episodes = new ArrayList<Episode>();
    for (Cell cell : section.cells()) {
      List<Disturbance> all = RecoveryText.disturbances(List.of(cell));
      for (int i = 0; all.size() > 1 && i < all.size(); i++) {
        episodes.add(new Episode(cell, i, all.get(i)));
      }
    }
    episodes.sort(Comparator.comparingInt(row -> section.point() == null ? 0 : row.index()));
    if (!episodes.isEmpty()) {
      tables.add(
          new TableBuilder<>(episodes)
              .text("After", once(row -> row.disturbance().what() + ", " + span(row.disturbance())))
              .text("", row -> name.apply(row.cell()))
              .number("Time to recover, s", PhaseTables::recovery)
              .build());
    }
    return tables;
  }

  /** "5–6 s". */
  private static String span(Disturbance disturbance) {
    return Numbers.plain(millis(disturbance.fromS()))
        + "–"
        + Unit.SECONDS.exact(millis(disturbance.toS()));
  }

  private static Stretch stretch(Cell cell, int index) {
    var throughput = new TreeMap<Integer, Interval>();
    var parts = new ArrayList<Measurement.Part>();
    for (Measurement m : cell.rounds()) {
      Course.PhaseResult phase = requireNonNull(m.course()).phases().get(index);
      throughput.put(m.round(), Interval.exactly(phase.throughputRps()));
      parts.add(phase.requests());
    }
    return new Stretch(cell, index, new Sample(throughput), new PooledRequests(parts));
  }

  private static Block phases(List<Stretch> rows, Function<Cell, TableEntry> name) {
    var table =
        new TableBuilder<>(rows)
            .text("Phase", once(PhaseTables::offered))
            .text("", row -> name.apply(row.cell()))
            .number("Served, req/s", row -> CellFormat.mean(Metric.THROUGHPUT, row.throughput()));
    Metric tail = TableSection.tail(rows.stream().map(Stretch::requests));
    for (Metric metric : List.of(Metric.P50, tail, Metric.MAX)) {
      table.number(TableSection.brief(metric) + " ms", row -> latency(row.requests(), metric));
    }
    return table.text("Not ok", row -> CellFormat.notOk(row.requests().counts())).build();
  }

  private static String offered(Stretch row) {
    Load.Phase phase = row.cell().point().phases().get(row.index());
    return (row.index() + 1)
        + ": "
        + Unit.PER_SECOND.exact(phase.rate())
        + " for "
        + Unit.SECONDS.exact(millis(phase.seconds()));
  }

  /** A shortened run's times are not round. */
  private static double millis(double seconds) {
    return Math.rint(seconds * 1e3) / 1e3;
  }

  private static TableEntry latency(PooledRequests requests, Metric metric) {
    Double ms = requests.latency(metric);
    return ms == null
        ? TableEntry.NONE
        : TableEntry.of((requests.counts().unanswered() > 0 ? "≥" : "") + metric.unit().number(ms));
  }

  private static TableEntry recovery(Episode row) {
    var readings = new TreeMap<Integer, Interval>();
    int open = 0;
    for (Measurement m : row.cell().rounds()) {
      if (row.index() < m.disturbances().size()) {
        Disturbance own = m.disturbances().get(row.index());
        readings.put(m.round(), RoundReading.recovery(m, own));
        open += own.recoveryS() == null ? 1 : 0;
      }
    }
    Sample sample = new Sample(readings).asRead();
    return open == 0
        ? CellFormat.mean(Metric.RECOVERY, sample)
        : CellFormat.unrecovered(sample.average().value(), open, sample.size());
  }

  /** A label that stands only in the first of a run of rows. */
  private static <T> Function<T, TableEntry> once(Function<T, String> label) {
    var previous = new AtomicReference<>("");
    return row -> {
      String text = label.apply(row);
      return TableEntry.of(text.equals(previous.getAndSet(text)) ? "" : text);
    };
  }
}
