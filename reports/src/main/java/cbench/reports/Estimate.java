package cbench.reports;

import static java.util.Objects.requireNonNull;

import cbench.reports.Ceiling.Kind;
import cbench.reports.data.Measurement.Limit;
import cbench.reports.page.Numbers;
import cbench.reports.stats.Interval;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a contender would need for a wanted rate, if its capacity grew in step with its cores.
 *
 * @param cores "5 (4–6)", or why there is no such figure
 * @param remark what stands in the way, or nothing
 */
record Estimate(String cores, @Nullable Double memoryMb, String remark) {
  private static final String NO_HELP = "more would not help";

  /** The options that count threads or processes, of which a request may hold one as it waits. */
  private static final Set<String> POOLS = Set.of("threads", "workers", "runtimes", "offload");

  /** Those of which a server needs one for each core that it is to use. */
  private static final Set<String> RUNNERS =
      Set.of("threads", "workers", "runtimes", "loops", "carriers", "parallelism", "processes");

  /** The cell must be a search for a capacity. */
  static Estimate of(Grid grid, Cell cell, double wantedRps) {
    double capacity = requireNonNull(cell.figure(Metric.CAPACITY, null));
    Interval spread =
        Objects.requireNonNullElse(cell.spread(Metric.CAPACITY, null), Interval.exactly(capacity));
    Integer cores = cell.serverCores();
    if (capacity == 0) {
      return new Estimate("no estimate", null, "it met the target at no rate");
    }
    if (wantedRps <= capacity) {
      return new Estimate(
          cores == null ? "as measured" : cores + ", as measured",
          cell.figure(Metric.MEMORY, null),
          spread.low() < wantedRps ? "the interval of its capacity reaches below that rate" : "");
    }
    return obstacle(grid, cell, wantedRps)
        .orElseGet(
            () ->
                cores == null
                    ? new Estimate("no estimate", null, "its cores are not known")
                    : scaled(grid, cell, cores, spread, wantedRps));
  }

  /** A limit that stays where it is, however many cores there are. */
  private static Optional<Estimate> obstacle(Grid grid, Cell cell, double wantedRps) {
    // A backend or a lock awaits every contender, whether or not one has reached it.
    Optional<Limit> shared =
        grid.at(cell.point()).stream()
            .flatMap(other -> other.rounds().stream())
            .flatMap(m -> Stream.ofNullable(m.limit()))
            .flatMap(
                limit ->
                    Stream.ofNullable(
                        Kind.of(limit.bottleneck()) == Kind.SHARED ? limit : limit.shared()))
            .filter(limit -> limit.rps() < wantedRps)
            .min(Comparator.comparingDouble(Limit::rps));
    Ceiling own = cell.limit();
    if (own == null) {
      return Optional.empty();
    }
    if (shared.isPresent()) {
      return shared.map(limit -> new Estimate(NO_HELP, null, ceiling(Ceiling.of(List.of(limit)))));
    }
    Optional<String> remark =
        own.sometimes(Kind.SHARED)
            ? Optional.of(ceiling(own))
            : fixedSizes(cell).entrySet().stream()
                .filter(size -> own.sizedBy(size.getKey()))
                .findFirst()
                .map(size -> ceiling(own) + ", and " + size + " does not grow with the cores");
    return remark.map(
        text -> new Estimate(own.rps() < wantedRps ? NO_HELP : "more may not help", null, text));
  }

  private static Estimate scaled(
      Grid grid, Cell cell, int measured, Interval capacity, double wantedRps) {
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
                + (range.low() == range.high() ? "" : Words.aside(Unit.COUNT.range(range)));
    Double memory = cell.figure(Metric.MEMORY, null);
    return new Estimate(
        text,
        memory == null ? null : memory * cores / measured,
        condition(grid, cell, cores, wantedRps));
  }

  /** What else must be so for those cores to be of use. */
  private static String condition(Grid grid, Cell cell, double cores, double wantedRps) {
    double inFlight =
        wantedRps * Objects.requireNonNullElse(cell.figure(Metric.MEAN, null), 0.0) / 1e3;
    for (Map.Entry<String, Long> size : fixedSizes(cell).entrySet()) {
      if (RUNNERS.contains(size.getKey()) && size.getValue() < cores) {
        return "only if " + size + " grows too: as it is, more cores would not help";
      }
      if (POOLS.contains(size.getKey()) && size.getValue() < inFlight) {
        return size
            + " may have to grow, with some "
            + Numbers.fixed(inFlight, 0)
            + " requests in flight";
      }
    }
    return cell.limit() == null && !Bottleneck.of(grid, cell).name().equals(Bottleneck.CPU)
        ? "as copies of this server; CPU was not seen to be its bottleneck"
        : "";
  }

  /** The counts of threads or processes that are not given per core. */
  private static Map<String, Long> fixedSizes(Cell cell) {
    var sizes = new TreeMap<String, Long>();
    cell.rounds()
        .getFirst()
        .options()
        .forEach(
            (option, value) -> {
              if ((POOLS.contains(option) || RUNNERS.contains(option))
                  && value.matches("[1-9]\\d{0,9}")) {
                sizes.put(option, Long.parseLong(value));
              }
            });
    return sizes;
  }

  private static String ceiling(Ceiling limit) {
    return "the limit set by " + limit.bottleneck() + " is " + Unit.PER_SECOND.format(limit.rps());
  }
}
