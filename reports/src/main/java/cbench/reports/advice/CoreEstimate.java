package cbench.reports.advice;

import static java.util.Objects.requireNonNull;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.MeanLimit;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.page.English;
import cbench.reports.stats.Interval;
import cbench.results.Limit;
import cbench.results.Limit.Kind;
import cbench.results.Measurement;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Numbers;
import cbench.results.metrics.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a contender would need for a wanted rate, if its capacity grew in step with its cores.
 *
 * @param cores the estimate, such as "5 (4–6)", or why there is none
 * @param remark what stands in the way, or an empty string
 */
record CoreEstimate(String cores, @Nullable Double memoryMb, String remark) {

  private record SizedPool(Measurement.Pool pool, long size) {
    String setting() {
      return pool.option() + "=" + size;
    }
  }

  /** Estimates from a cell, which must be a search for a capacity. */
  static CoreEstimate of(MeasuredRun run, Cell cell, double wantedRps) {
    double capacity = requireNonNull(cell.figure(Metric.CAPACITY, null));
    Interval spread =
        Objects.requireNonNullElse(cell.spread(Metric.CAPACITY, null), Interval.exactly(capacity));
    Integer cores = cell.serverCores();
    if (capacity == 0) {
      return new CoreEstimate("no estimate", null, "it met the target at no rate");
    }
    if (wantedRps <= capacity) {
      String text = cores == null ? "as measured" : cores + ", as measured";
      String remark =
          spread.low() < wantedRps ? "the interval of its capacity reaches below that rate" : "";
      return new CoreEstimate(text, cell.figure(Metric.MEMORY, null), remark);
    }
    Optional<CoreEstimate> obstacle = obstacle(run, cell, wantedRps);
    return cores == null
        ? obstacle.orElse(new CoreEstimate("no estimate", null, "its cores are not known"))
        : obstacle.orElseGet(() -> extrapolate(run, cell, cores, spread, wantedRps));
  }

  /** Finds a limit that stays where it is, however many cores there are. */
  private static Optional<CoreEstimate> obstacle(MeasuredRun run, Cell cell, double wantedRps) {
    MeanLimit own = cell.limit();
    if (own == null) {
      return Optional.empty();
    }
    // A backend or a lock limits every contender, whether or not this one has reached it.
    Optional<Limit> shared =
        Cell.roundsOf(run.at(cell.point()))
            .flatMap(m -> Stream.ofNullable(m.limit()))
            .flatMap(
                limit -> Stream.ofNullable(limit.kind() == Kind.SHARED ? limit : limit.shared()))
            .filter(limit -> limit.rps() < wantedRps)
            .min(Comparator.comparingDouble(Limit::rps));
    if (shared.isPresent()) {
      return Optional.of(limitedBy(new MeanLimit(List.of(shared.get())), wantedRps, ""));
    }
    if (own.sometimes(Kind.SHARED)) {
      return Optional.of(limitedBy(own, wantedRps, ""));
    }
    return fixedPools(cell).stream()
        .filter(fixed -> own.sizedBy(fixed.pool.option()))
        .map(fixed -> ", and " + fixed.setting() + " does not grow with the cores")
        .findFirst()
        .map(why -> limitedBy(own, wantedRps, why));
  }

  private static CoreEstimate extrapolate(
      MeasuredRun run, Cell cell, int measured, Interval capacity, double wantedRps) {
    DoubleUnaryOperator needed =
        rps -> Math.max(measured, Math.ceil(measured * wantedRps / rps - 1e-9));
    double cores = needed.applyAsDouble(capacity.value());
    double fewest = needed.applyAsDouble(capacity.high());
    double most = needed.applyAsDouble(capacity.low());
    String range = fewest == most ? "" : English.aside(Unit.COUNT.range(fewest, most));
    String text = Unit.COUNT.number(cores) + (cell.harnessGaveOut() ? " or fewer" : range);
    Double memory = cell.figure(Metric.MEMORY, null);
    Double memoryMb = memory == null ? null : memory * cores / measured;
    return new CoreEstimate(text, memoryMb, condition(run, cell, cores, wantedRps));
  }

  /** Says what else must hold for those cores to be of use, or returns an empty string. */
  private static String condition(MeasuredRun run, Cell cell, double cores, double wantedRps) {
    double inFlight =
        wantedRps * Objects.requireNonNullElse(cell.figure(Metric.MEAN, null), 0.0) / 1e3;
    for (SizedPool fixed : fixedPools(cell)) {
      if (fixed.pool.computes() && fixed.size < cores) {
        return "only if " + fixed.setting() + " grows too: as it is, more cores would not help";
      }
      if (fixed.pool.waits() && fixed.size < inFlight) {
        return "%s may have to grow, with some %s requests in flight"
            .formatted(fixed.setting(), Numbers.fixed(inFlight, 0));
      }
    }
    return cell.limit() == null && !Bottleneck.of(run, cell).name().equals(Bottleneck.CPU)
        ? "as copies of this server; CPU was not seen to be its bottleneck"
        : "";
  }

  /** Returns the pools whose size is a plain number, and so does not grow with the cores. */
  private static List<SizedPool> fixedPools(Cell cell) {
    Measurement m = cell.rounds().getFirst();
    var fixed = new ArrayList<SizedPool>();
    for (Measurement.Pool pool : m.pools()) {
      String size = m.options().getOrDefault(pool.option(), "");
      if (size.matches("[1-9]\\d{0,9}")) {
        fixed.add(new SizedPool(pool, Long.parseLong(size)));
      }
    }
    return fixed;
  }

  private static CoreEstimate limitedBy(MeanLimit limit, double wantedRps, String why) {
    String cores = limit.rps() < wantedRps ? "more would not help" : "more may not help";
    String rps = Unit.PER_SECOND.format(limit.rps());
    String remark = "the limit set by " + limit.bottleneck() + " is " + rps + why;
    return new CoreEstimate(cores, null, remark);
  }
}
