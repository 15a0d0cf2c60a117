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
 * @param cores "5 (4–6)", or why there is no such figure
 * @param remark what stands in the way, or nothing
 */
record CoreEstimate(String cores, @Nullable Double memoryMb, String remark) {
  private static final String NO_HELP = "more would not help";

  private record SizedPool(Measurement.Pool pool, long size) {
    String setting() {
      return pool.option() + "=" + size;
    }
  }

  /** The cell must be a search for a capacity. */
  static CoreEstimate of(MeasuredRun run, Cell cell, double wantedRps) {
    double capacity = requireNonNull(cell.figure(Metric.CAPACITY, null));
    Interval spread =
        Objects.requireNonNullElse(cell.spread(Metric.CAPACITY, null), Interval.exactly(capacity));
    Integer cores = cell.serverCores();
    if (capacity == 0) {
      return new CoreEstimate("no estimate", null, "it met the target at no rate");
    }
    if (wantedRps <= capacity) {
      return new CoreEstimate(
          cores == null ? "as measured" : cores + ", as measured",
          cell.figure(Metric.MEMORY, null),
          spread.low() < wantedRps ? "the interval of its capacity reaches below that rate" : "");
    }
    return obstacle(run, cell, wantedRps)
        .orElseGet(
            () ->
                cores == null
                    ? new CoreEstimate("no estimate", null, "its cores are not known")
                    : scaled(run, cell, cores, spread, wantedRps));
  }

  /** A limit that stays where it is, however many cores there are. */
  private static Optional<CoreEstimate> obstacle(MeasuredRun run, Cell cell, double wantedRps) {
    // A backend or a lock awaits every contender, whether or not one has reached it.
    Optional<Limit> shared =
        run.at(cell.point()).stream()
            .flatMap(other -> other.rounds().stream())
            .flatMap(m -> Stream.ofNullable(m.limit()))
            .flatMap(
                limit -> Stream.ofNullable(limit.kind() == Kind.SHARED ? limit : limit.shared()))
            .filter(limit -> limit.rps() < wantedRps)
            .min(Comparator.comparingDouble(Limit::rps));
    MeanLimit own = cell.limit();
    if (own == null) {
      return Optional.empty();
    }
    if (shared.isPresent()) {
      return shared.map(
          limit -> new CoreEstimate(NO_HELP, null, ceiling(new MeanLimit(List.of(limit)))));
    }
    Optional<String> remark =
        own.sometimes(Kind.SHARED)
            ? Optional.of(ceiling(own))
            : fixedPools(cell).stream()
                .filter(fixed -> own.sizedBy(fixed.pool.option()))
                .findFirst()
                .map(
                    fixed ->
                        ceiling(own)
                            + ", and "
                            + fixed.setting()
                            + " does not grow with the cores");
    return remark.map(
        text ->
            new CoreEstimate(own.rps() < wantedRps ? NO_HELP : "more may not help", null, text));
  }

  private static CoreEstimate scaled(
      MeasuredRun run, Cell cell, int measured, Interval capacity, double wantedRps) {
    DoubleUnaryOperator needed =
        rps -> Math.max(measured, Math.ceil(measured * wantedRps / rps - 1e-9));
    double cores = needed.applyAsDouble(capacity.value());
    var range =
        new Interval(
            cores, needed.applyAsDouble(capacity.high()), needed.applyAsDouble(capacity.low()));
    String text =
        cell.openRounds(Metric.CAPACITY) > 0 || cell.harnessBound()
            ? Unit.COUNT.number(cores) + " or fewer"
            : Unit.COUNT.number(cores)
                + (range.low() == range.high() ? "" : English.aside(range.range(Unit.COUNT)));
    Double memory = cell.figure(Metric.MEMORY, null);
    return new CoreEstimate(
        text,
        memory == null ? null : memory * cores / measured,
        condition(run, cell, cores, wantedRps));
  }

  /** What else must be so for those cores to be of use. */
  private static String condition(MeasuredRun run, Cell cell, double cores, double wantedRps) {
    double inFlight =
        wantedRps * Objects.requireNonNullElse(cell.figure(Metric.MEAN, null), 0.0) / 1e3;
    for (SizedPool fixed : fixedPools(cell)) {
      if (fixed.pool.computes() && fixed.size < cores) {
        return "only if " + fixed.setting() + " grows too: as it is, more cores would not help";
      }
      if (fixed.pool.waits() && fixed.size < inFlight) {
        return fixed.setting()
            + " may have to grow, with some "
            + Numbers.fixed(inFlight, 0)
            + " requests in flight";
      }
    }
    return cell.limit() == null && !Bottleneck.of(run, cell).name().equals(Bottleneck.CPU)
        ? "as copies of this server; CPU was not seen to be its bottleneck"
        : "";
  }

  /** The pools whose size is a plain number, and so does not grow with the cores. */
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

  private static String ceiling(MeanLimit limit) {
    return "the limit set by " + limit.bottleneck() + " is " + Unit.PER_SECOND.format(limit.rps());
  }
}
