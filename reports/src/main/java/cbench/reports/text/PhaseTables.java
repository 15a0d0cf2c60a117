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
import java.util.function.Function;

/** Tabulates each phase, and the recovery from each burst or stall if there are several. */
final class PhaseTables {
  private record PhaseRow(Cell cell, int index, Sample throughput, PooledRequests requests) {}

  private record RecoveryRow(Cell cell, int index, Disturbance disturbance) {}

  private PhaseTables() {}

  static List<Block> of(TableSection section, Function<Cell, TableEntry> name) {
    var phases = new ArrayList<PhaseRow>();
    var recoveries = new ArrayList<RecoveryRow>();
    for (Cell cell : section.cells()) {
      boolean recorded = cell.rounds().stream().allMatch(m -> m.course() != null);
      for (int i = 0; recorded && i < cell.point().phases().size(); i++) {
        phases.add(phase(cell, i));
      }
      List<Disturbance> all = RecoveryText.disturbances(List.of(cell));
      for (int i = 0; all.size() > 1 && i < all.size(); i++) {
        recoveries.add(new RecoveryRow(cell, i, all.get(i)));
      }
    }
    if (section.point() != null) {
      phases.sort(Comparator.comparingInt(PhaseRow::index));
      recoveries.sort(Comparator.comparingInt(RecoveryRow::index));
    }
    var tables = new ArrayList<Block>();
    if (!phases.isEmpty()) {
      tables.add(phaseTable(phases, name));
    }
    if (!recoveries.isEmpty()) {
      tables.add(
          new TableBuilder<>(recoveries)
              .labelOnce("After", row -> describe(row.disturbance()))
              .text("", row -> name.apply(row.cell()))
              .number(CellFormat.heading(Metric.RECOVERY), PhaseTables::recovery)
              .build());
    }
    return tables;
  }

  /** Names a burst or stall with its time, as in "the burst, 5–6 s". */
  private static String describe(Disturbance disturbance) {
    String from = Numbers.plain(rounded(disturbance.fromS()));
    return disturbance.what() + ", " + from + "–" + Unit.SECONDS.exact(rounded(disturbance.toS()));
  }

  private static PhaseRow phase(Cell cell, int index) {
    var throughput = new TreeMap<Integer, Interval>();
    var parts = new ArrayList<Measurement.Part>();
    for (Measurement m : cell.rounds()) {
      Course.PhaseResult phase = requireNonNull(m.course()).phases().get(index);
      throughput.put(m.round(), Interval.exactly(phase.throughputRps()));
      parts.add(phase.requests());
    }
    return new PhaseRow(cell, index, new Sample(throughput), new PooledRequests(parts));
  }

  private static Block phaseTable(List<PhaseRow> rows, Function<Cell, TableEntry> name) {
    var table =
        new TableBuilder<>(rows)
            .labelOnce("Phase", PhaseTables::offered)
            .text("", row -> name.apply(row.cell()))
            .number("Served, req/s", row -> CellFormat.mean(Metric.THROUGHPUT, row.throughput()));
    Metric tail = TableSection.tail(rows.stream().map(PhaseRow::requests));
    for (Metric metric : List.of(Metric.P50, tail, Metric.MAX)) {
      table.number(TableSection.brief(metric) + " ms", row -> latency(row.requests(), metric));
    }
    return table.text("Not ok", row -> CellFormat.notOk(row.requests().counts())).build();
  }

  private static String offered(PhaseRow row) {
    Load.Phase phase = row.cell().point().phases().get(row.index());
    String length = Unit.SECONDS.exact(rounded(phase.seconds()));
    return (row.index() + 1) + ": " + Unit.PER_SECOND.exact(phase.rate()) + " for " + length;
  }

  /** Rounds to milliseconds, because the times of a quick run have many digits. */
  private static double rounded(double seconds) {
    return Math.rint(seconds * 1e3) / 1e3;
  }

  private static TableEntry latency(PooledRequests requests, Metric metric) {
    Double ms = requests.latency(metric);
    String mark = requests.counts().unanswered() > 0 ? "≥" : "";
    return ms == null ? TableEntry.NONE : TableEntry.of(mark + metric.unit().number(ms));
  }

  private static TableEntry recovery(RecoveryRow row) {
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
}
