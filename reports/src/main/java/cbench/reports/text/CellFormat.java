package cbench.reports.text;

import static java.util.stream.Collectors.joining;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.charts.Style;
import cbench.reports.page.English;
import cbench.reports.page.TableEntry;
import cbench.reports.page.TableEntry.Tone;
import cbench.reports.stats.Interval;
import cbench.reports.stats.Sample;
import cbench.results.Measurement.Counts;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Numbers;
import cbench.results.metrics.Unit;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Formats a cell's figures for tables. */
public final class CellFormat {
  private CellFormat() {}

  /** Returns the heading of a metric's column on a page, such as "Memory, MB". */
  public static String heading(Metric metric) {
    String symbol = metric.unit().symbol();
    return English.capital(metric.label()) + (symbol.isEmpty() ? "" : ", " + symbol);
  }

  /** Returns a row's label in its contender's colour, with what weakens its figures most. */
  public static TableEntry name(MeasuredRun run, Cell cell, String label) {
    String handicap = cell.handicap().isPresent() ? "may do better" : "";
    String remark =
        cell.flaw()
            .map(flaw -> flaw.kind().label())
            .orElse(cell.harnessBound() ? "harness-bound" : handicap);
    return TableEntry.of(label, English.aside(remark).strip())
        .coloured(Style.nth(run.names().indexOf(cell.contender())).colour());
  }

  public static TableEntry figure(Cell cell, Metric metric, @Nullable String request) {
    Double figure = cell.figure(metric, request);
    if (figure == null) {
      return TableEntry.NONE;
    }
    long unrecovered = cell.unrecoveredRounds(metric);
    return unrecovered > 0
        ? unrecovered(figure, unrecovered, cell.rounds().size())
        : TableEntry.of(cell.mark(metric, request) + metric.unit().number(figure));
  }

  public static TableEntry figure(Cell cell, Metric metric) {
    return figure(cell, metric, null);
  }

  /** Adds the interval's half-width, but not to a lower bound or a latency, which is lopsided. */
  public static TableEntry withMargin(Cell cell, Metric metric) {
    Sample sample = cell.sample(metric, null);
    return metric.isLatency() || sample.isEmpty() || cell.openRounds(metric) > 0
        ? figure(cell, metric)
        : mean(metric, sample.asRead());
  }

  /** Returns the mean of exact readings, with the half-width of its interval if there is one. */
  static TableEntry mean(Metric metric, Sample sample) {
    Unit unit = metric.unit();
    String figure = unit.number(sample.average().value());
    if (sample.size() < 2) {
      return TableEntry.of(figure);
    }
    Interval mean = Cell.estimate(metric, sample);
    double margin = unit.shown(Math.max(mean.high() - mean.value(), mean.value() - mean.low()));
    int decimals = Math.max(unit.decimals(mean.value()), margin < 10 ? 1 : 0);
    return TableEntry.of(figure, "±" + Numbers.fixed(margin, decimals));
  }

  /** Returns a mean time to recover, of which {@code open} rounds gave only a lower bound. */
  static TableEntry unrecovered(double atLeast, long open, int rounds) {
    String detail = "not in " + open + " of " + rounds + " rounds";
    return open == rounds
        ? TableEntry.of(Cell.NOT_RECOVERED).in(Tone.BAD)
        : TableEntry.of("≥" + Unit.SECONDS.number(atLeast), detail).in(Tone.BAD);
  }

  /** Returns the share of the requests that got no correct answer, with their counts. */
  static TableEntry notOk(Counts counts) {
    return counts.notOk() == 0
        ? TableEntry.NONE
        : TableEntry.of(notOkShare(counts), shortfall(counts)).in(Tone.BAD);
  }

  /** Formats the share without a correct answer, which must be above 0, and never as "0.00%". */
  static String notOkShare(Counts counts) {
    return counts.notOkPct() < 0.01 ? "under 0.01%" : Unit.PERCENT.format(counts.notOkPct());
  }

  /** Says what went wrong, as in "12 failed, 3 timed out". It is empty if nothing did. */
  public static String shortfall(Counts counts) {
    return Stream.of(
            Map.entry(counts.failed(), " failed"),
            Map.entry(counts.timedOut(), " timed out"),
            Map.entry(counts.unsent(), " unsent"))
        .filter(part -> part.getKey() > 0)
        .map(part -> Numbers.plain(part.getKey().doubleValue()) + part.getValue())
        .collect(joining(", "));
  }
}
