package cbench.reports.advice;

import static java.util.Objects.requireNonNull;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.MeanLimit;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.text.CapacityText;
import cbench.results.Capacity.Probe;
import cbench.results.LatencyTarget;
import cbench.results.Limit.Kind;
import cbench.results.Load;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * What held a contender back.
 *
 * @param evidence the figures that say so
 */
public record Bottleneck(String name, String evidence) {
  static final String CPU = "CPU";

  private static final String UNKNOWN = "not known";

  /** From this share of a limit in theory, that limit is the bottleneck. */
  private static final double AT_LIMIT = 0.85;

  private static final double NEAR_LIMIT = 0.7;

  /** A share of the cores' time, in percent, that is too small to explain anything. */
  private static final double LITTLE = 10;

  public static Bottleneck of(MeasuredRun run, Cell cell) {
    Bottleneck found = find(run, cell);
    var evidence = new ArrayList<>(List.of(found.evidence));
    if (cell.pooled(null).failing()) {
      evidence.add(cell.pooled(null).failedShare() + " of requests failed");
    }
    if (cell.openRounds(Metric.RECOVERY) > 0) {
      evidence.add(cell.neverRecovered() ? "it did not recover" : "it did not always recover");
    }
    evidence.removeIf(String::isEmpty);
    return new Bottleneck(found.name, String.join("; ", evidence));
  }

  /** Whether in theory the load's users or connections, and not the server, set the pace. */
  static boolean tooFewUsers(Cell cell) {
    MeanLimit limit = cell.limit();
    return limit != null && limit.always(Kind.LOAD);
  }

  private static Bottleneck find(MeasuredRun run, Cell cell) {
    if (cell.harnessBound() || cell.openRounds(Metric.CAPACITY) > 0) {
      return new Bottleneck("the harness", "it gave out first, so the server may do more");
    }
    if (cell.answersEarly()) {
      return new Bottleneck(
          "hidden in its queue",
          "it answers before the work is done, so this figure is not the work's");
    }
    if (cell.hasNoCapacity()) {
      return target(run, cell);
    }
    if (cell.point().load() instanceof Load.Phases) {
      return atPeak(run, cell);
    }
    Double share = cell.figure(Metric.SHARE_OF_LIMIT, null);
    Double idle = cell.figure(Metric.IDLE, null);
    MeanLimit limit = cell.limit();
    boolean busy = idle != null && idle <= LITTLE;
    if (limit != null
        && share != null
        && (share >= AT_LIMIT || (!busy && cell.point().closed() && tooFewUsers(cell)))) {
      return new Bottleneck(
          name(limit),
          cell.text(Metric.SHARE_OF_LIMIT, null) + " of that limit" + (busy ? "" : idle(cell)));
    }
    if (busy) {
      return new Bottleneck(CPU, waste(cell));
    }
    if (cell.point().load() instanceof Load.Rate && !cell.overloaded()) {
      return new Bottleneck(
          "none reached",
          "it keeps up" + cell.shareOfLimit().map(text -> ", at " + text).orElse(""));
    }
    if (cell.point().atCapacity()) {
      return target(run, cell);
    }
    if (cell.pooled(null).failing()) {
      return new Bottleneck("failures", reach(run, cell));
    }
    boolean near = limit != null && share != null && share >= NEAR_LIMIT && !limit.always(Kind.CPU);
    return new Bottleneck(
        near ? "probably " + name(requireNonNull(limit)) : UNKNOWN, reach(run, cell));
  }

  /** Shares are means over all phases, so only the highest rate says anything. */
  private static Bottleneck atPeak(MeasuredRun run, Cell cell) {
    MeanLimit limit = cell.limit();
    double peak = cell.point().phases().stream().mapToDouble(Load.Phase::rate).max().orElse(0);
    if (limit == null) {
      return new Bottleneck(UNKNOWN, unlimited(run, cell));
    }
    String rps = Unit.PER_SECOND.format(limit.rps());
    return peak > limit.rps()
        ? new Bottleneck(name(limit), "the peak passes that limit, " + rps)
        : new Bottleneck(
            "none in theory",
            "the peak is under the limit set by " + limit.bottleneck() + ", " + rps);
  }

  /** The search stopped short of every limit, so the nearest probe that missed says why. */
  private static Bottleneck target(MeasuredRun run, Cell cell) {
    LatencyTarget target = run.results().design().capacity();
    Optional<Probe> miss = CapacityText.nearestMiss(cell);
    boolean inTime =
        target != null
            && miss.map(Probe::latencyMs).filter(ms -> ms <= target.atMostMs()).isPresent();
    String why =
        miss.map(probe -> "at " + Unit.PER_SECOND.format(probe.rate()) + ", " + probe.missed())
            .orElse("");
    if (inTime) {
      return new Bottleneck("failures or a backlog", why);
    }
    return new Bottleneck(
        "the latency target",
        cell.hasNoCapacity() ? why.isEmpty() ? "" : "even " + why : reach(run, cell));
  }

  private static String name(MeanLimit limit) {
    return (limit.always(Kind.LOAD) ? "too few " : limit.always(Kind.MODEL) ? "its " : "")
        + limit.bottleneck();
  }

  /** How far it got, as far as that is known. */
  private static String reach(MeasuredRun run, Cell cell) {
    return cell.shareOfLimit().map(share -> "it stops at " + share).orElse(unlimited(run, cell))
        + idle(cell);
  }

  private static String unlimited(MeasuredRun run, Cell cell) {
    return run.info(cell).outside()
        ? "an outside server's limits can't be seen"
        : "theory gives no limit here";
  }

  private static String idle(Cell cell) {
    return cell.figure(Metric.IDLE, null) == null
        ? ""
        : "; the cores are " + cell.text(Metric.IDLE, null) + " idle";
  }

  /** Of cores that are full. */
  private static String waste(Cell cell) {
    var parts = new ArrayList<>(List.of("the cores are " + cell.text(Metric.IDLE, null) + " idle"));
    for (Metric metric : List.of(Metric.OVERHEAD, Metric.FOREIGN)) {
      if (Objects.requireNonNullElse(cell.figure(metric, null), 0.0) > LITTLE) {
        parts.add(
            cell.text(metric, null)
                + (metric == Metric.OVERHEAD ? " is overhead" : " goes to other processes"));
      }
    }
    return String.join("; ", parts);
  }
}
