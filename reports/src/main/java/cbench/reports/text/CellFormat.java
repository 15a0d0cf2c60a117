package cbench.reports.text;

import static java.util.stream.Collectors.joining;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.MeanLimit;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.analysis.Verdict;
import cbench.reports.charts.Pen;
import cbench.reports.page.English;
import cbench.reports.page.TableEntry;
import cbench.reports.page.TableEntry.Tone;
import cbench.reports.stats.Interval;
import cbench.reports.stats.Sample;
import cbench.results.Measurement.Counts;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Numbers;
import cbench.results.metrics.Unit;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A cell's figures as they stand in tables. */
public final class CellFormat {
  private static final String HARNESS_BOUND = "harness-bound";

  private CellFormat() {}

  /** A row's label, in its contender's colour and with what weakens its figures. */
  public static TableEntry name(MeasuredRun run, Cell cell, String label) {

    return TableEntry.of(label, English.aside(remark(cell)).strip())
        .coloured(Pen.nth(run.names().indexOf(cell.contender())).colour());
  }

  /** What weakens its figures most, in a few words, or nothing. */
  private static String remark(Cell cell) {
    return cell.flaw()
        .map(flaw -> flaw.kind().label())
        .orElse(
            cell.harnessBound()
                ? HARNESS_BOUND
                : cell.handicap().isPresent() ? "may do better" : "");
  }

  public static TableEntry figure(Cell cell, Metric metric, @Nullable String request) {
    Double figure = cell.figure(metric, request);
    if (figure != null && metric == Metric.RECOVERY && cell.openRounds(metric) > 0) {
      return unrecovered(figure, cell.openRounds(metric), cell.rounds().size());
    }
    return figure == null
        ? TableEntry.NONE
        : TableEntry.of(cell.mark(metric, request) + metric.unit().number(figure));
  }

  public static TableEntry figure(Cell cell, Metric metric) {
    return figure(cell, metric, null);
  }

  /** A mean and the half-width of its interval. Not for latency, whose interval is lopsided. */
  public static TableEntry withMargin(Cell cell, Metric metric) {
    Sample sample = cell.sample(metric, null);
    return sample.isEmpty() || cell.openRounds(metric) > 0
        ? figure(cell, metric)
        : mean(metric, sample.asRead());
  }

  /** The same of any exact readings. */
  static TableEntry mean(Metric metric, Sample sample) {
    TableEntry figure = TableEntry.of(metric.unit().number(sample.average().value()));
    if (sample.size() < 2) {
      return figure;
    }
    Interval spread = Cell.estimate(metric, sample);
    Unit unit = metric.unit();
    double margin =
        unit.shown(Math.max(spread.high() - spread.value(), spread.value() - spread.low()));
    return TableEntry.of(
        figure.text(),
        "±" + Numbers.fixed(margin, Math.max(unit.decimals(spread.value()), margin < 10 ? 1 : 0)));
  }

  /** A mean time to recover, of which the {@code open} rounds gave only a lower bound. */
  static TableEntry unrecovered(double atLeast, long open, int rounds) {
    return (open == rounds
            ? TableEntry.of(Cell.NOT_RECOVERED)
            : TableEntry.of(
                "≥" + Unit.SECONDS.number(atLeast), "not in " + open + " of " + rounds + " rounds"))
        .in(Tone.BAD);
  }

  /** At capacity it would only repeat the capacity, with the noise of one probe. */
  public static TableEntry throughput(Cell cell) {
    return cell.point().atCapacity() ? TableEntry.NONE : withMargin(cell, Metric.THROUGHPUT);
  }

  /** The length in seconds of the probes that confirmed a capacity. */
  static TableEntry confirmation(Cell cell) {
    String seconds = CapacityText.confirmedOver(List.of(cell));
    return seconds.isEmpty() ? TableEntry.NONE : TableEntry.of(seconds);
  }

  public static TableEntry limit(Cell cell) {
    MeanLimit limit = cell.limit();
    return limit == null || cell.point().atRest()
        ? TableEntry.NONE
        : TableEntry.of(Metric.THROUGHPUT.unit().number(limit.rps()), limit.bottleneck());
  }

  /** The requests without a correct answer, summed over the rounds. */
  public static TableEntry notOk(Counts counts) {
    return counts.notOk() == 0
        ? TableEntry.NONE
        : TableEntry.of(notOkShare(counts), shortfall(counts)).in(Tone.BAD);
  }

  /** Of counts in which some are not ok, so never "0.00%". */
  static String notOkShare(Counts counts) {
    return counts.notOkPct() < 0.01 ? "under 0.01%" : Unit.PERCENT.format(counts.notOkPct());
  }

  /** "12 failed, 3 timed out"; empty if all were answered. */
  public static String shortfall(Counts counts) {
    return Stream.of(
            Map.entry(counts.failed(), " failed"),
            Map.entry(counts.timedOut(), " timed out"),
            Map.entry(counts.unsent(), " unsent"))
        .filter(part -> part.getKey() > 0)
        .map(part -> Numbers.plain(part.getKey().doubleValue()) + part.getValue())
        .collect(joining(", "));
  }

  public static TableEntry outcome(Verdict verdict) {
    return TableEntry.of(verdict.status().word())
        .in(
            switch (verdict.status()) {
              case HOLDS -> Tone.GOOD;
              case REFUTED -> Tone.BAD;
              case UNDECIDED -> Tone.OPEN;
            });
  }
}
