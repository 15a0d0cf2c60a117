package cbench.reports.advice;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.MeanLimit;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.text.CapacityText;
import cbench.results.Capacity.Probe;
import cbench.results.LatencyTarget;
import cbench.results.Limit;
import cbench.results.Limit.Kind;
import cbench.results.Load;
import cbench.results.Measurement.Caution;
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

  private static final double NEAR_LIMIT = 0.7;
  private static final double MANY_ATTEMPTS = 1.01;

  /** A share of the cores' time, in percent, that is too small to explain anything. */
  private static final double LITTLE = 10;

  public static Bottleneck of(MeasuredRun run, Cell cell) {
    Bottleneck found = find(run, cell);
    var evidence = new ArrayList<>(List.of(found.evidence));
    if (cell.pooled(null).failing()) {
      evidence.add(cell.pooled(null).failedShare() + " of requests failed");
    }
    long unrecovered = cell.openRounds(Metric.RECOVERY);
    if (unrecovered > 0) {
      evidence.add(
          "it did not " + (unrecovered == cell.rounds().size() ? "" : "always ") + "recover");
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
    if (cell.harnessGaveOut()) {
      return new Bottleneck("the harness", "it gave out first, so the server may do more");
    }
    if (cell.answersEarly()) {
      return new Bottleneck(
          "hidden in its queue",
          "it answers before the work is done, so this figure leaves the work out");
    }
    if (cell.hasNoCapacity()) {
      return target(run, cell);
    }
    if (cell.rounds().stream().anyMatch(m -> m.has(Caution.Kind.DEADLOCK))) {
      return new Bottleneck("a deadlock", "the requests that held the pool waited for each other");
    }
    if (cell.point().load() instanceof Load.Phases) {
      return atPeak(run, cell);
    }
    Double share = cell.figure(Metric.SHARE_OF_LIMIT, null);
    Double idle = cell.figure(Metric.IDLE, null);
    MeanLimit limit = cell.limit();
    boolean busy = idle != null && idle <= LITTLE;
    boolean fewUsers = !busy && cell.point().closed() && tooFewUsers(cell);
    if (limit != null && share != null && (share >= Limit.REACHED || fewUsers)) {
      String reached = cell.text(Metric.SHARE_OF_LIMIT, null) + " of that limit";
      return new Bottleneck(name(limit), reached + (busy ? "" : idle(cell)));
    }
    if (busy) {
      return new Bottleneck(CPU, busyCores(cell));
    }
    if (cell.point().load() instanceof Load.Rate && !cell.overloaded()) {
      return new Bottleneck(
          "none reached",
          "it keeps up" + cell.shareOfLimit().map(text -> ", at " + text).orElse(""));
    }
    if (cell.point().atCapacity()) {
      return target(run, cell);
    }
    if (Objects.requireNonNullElse(cell.figure(Metric.ATTEMPTS, null), 1.0) > MANY_ATTEMPTS) {
      return new Bottleneck(
          "timeouts and retries",
          "a request took " + cell.text(Metric.ATTEMPTS, null) + " attempts");
    }
    if (cell.pooled(null).failing()) {
      return new Bottleneck("failures", reach(run, cell));
    }
    if (limit != null && share != null && share >= NEAR_LIMIT && !limit.always(Kind.CPU)) {
      return new Bottleneck("probably " + name(limit), reach(run, cell));
    }
    return new Bottleneck(UNKNOWN, reach(run, cell));
  }

  /** Judges phases by their highest rate, because the measured shares are means over all phases. */
  private static Bottleneck atPeak(MeasuredRun run, Cell cell) {
    MeanLimit limit = cell.limit();
    double peak = cell.point().phases().stream().mapToDouble(Load.Phase::rate).max().orElse(0);
    if (limit == null) {
      return new Bottleneck(UNKNOWN, whyNoLimit(run, cell));
    }
    String rps = Unit.PER_SECOND.format(limit.rps());
    String under = "the peak is under the limit set by " + limit.bottleneck() + ", " + rps;
    return peak > limit.rps()
        ? new Bottleneck(name(limit), "the peak passes that limit, " + rps)
        : new Bottleneck("none in theory", under);
  }

  /** The search stopped short of every limit, so the nearest probe that missed says why. */
  private static Bottleneck target(MeasuredRun run, Cell cell) {
    LatencyTarget target = run.design().capacity();
    Optional<Probe> miss = CapacityText.nearestMiss(cell);
    String why =
        miss.map(p -> "at " + Unit.PER_SECOND.format(p.rate()) + ", " + p.missed()).orElse("");
    if (target != null
        && miss.map(Probe::latencyMs).filter(ms -> ms <= target.atMostMs()).isPresent()) {
      return new Bottleneck("failures or a backlog", why);
    }
    String even = why.isEmpty() ? "" : "even " + why;
    return new Bottleneck("the latency target", cell.hasNoCapacity() ? even : reach(run, cell));
  }

  private static String name(MeanLimit limit) {
    return (limit.always(Kind.LOAD) ? "too few " : limit.always(Kind.MODEL) ? "its " : "")
        + limit.bottleneck();
  }

  /** Says how close the server came to its limit, as far as that is known. */
  private static String reach(MeasuredRun run, Cell cell) {
    return cell.shareOfLimit().map(share -> "it stops at " + share).orElse(whyNoLimit(run, cell))
        + idle(cell);
  }

  private static String whyNoLimit(MeasuredRun run, Cell cell) {
    return run.info(cell).outside()
        ? "an outside server's limits can't be seen"
        : "theory gives no limit here";
  }

  private static String idle(Cell cell) {
    return cell.has(Metric.IDLE) ? "; the cores are " + cell.text(Metric.IDLE, null) + " idle" : "";
  }

  /** Says where the time of cores that are full goes. */
  private static String busyCores(Cell cell) {
    var parts = new ArrayList<>(List.of("the cores are " + cell.text(Metric.IDLE, null) + " idle"));
    for (Metric metric : List.of(Metric.OVERHEAD, Metric.FOREIGN)) {
      if (Objects.requireNonNullElse(cell.figure(metric, null), 0.0) > LITTLE) {
        String use = metric == Metric.OVERHEAD ? " is overhead" : " goes to other processes";
        parts.add(cell.text(metric, null) + use);
      }
    }
    return String.join("; ", parts);
  }
}
