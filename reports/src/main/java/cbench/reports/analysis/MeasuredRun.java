package cbench.reports.analysis;

import static java.util.Objects.requireNonNull;

import cbench.results.Claim.Selector;
import cbench.results.ContenderInfo;
import cbench.results.LatencyTarget;
import cbench.results.Measurement;
import cbench.results.Results;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A run's valid measurements by point and contender, both in the scenario's order. */
public final class MeasuredRun {
  private final Results results;
  private final List<String> names;
  private final Map<String, ContenderInfo> infos = new LinkedHashMap<>();
  private final Map<LoadPoint, List<Cell>> cells = new LinkedHashMap<>();
  private final List<LoadPoint> byWeight;

  public MeasuredRun(Results results) {
    this.results = results;
    results.design().contenders().forEach(info -> infos.put(info.name(), info));
    names = List.copyOf(infos.keySet());
    var grouped = new LinkedHashMap<LoadPoint, Map<String, List<Measurement>>>();
    for (Measurement m : inOrderOfVariants(results)) {
      Map<String, List<Measurement>> atPoint =
          grouped.computeIfAbsent(LoadPoint.of(m), _ -> new HashMap<>());
      if (m.valid()) {
        atPoint.computeIfAbsent(m.contender(), _ -> new ArrayList<>()).add(m);
      }
    }
    grouped.forEach(
        (point, byName) ->
            cells.put(
                point,
                names.stream()
                    .map(byName::get)
                    .filter(Objects::nonNull)
                    .map(
                        rounds ->
                            new Cell(
                                rounds,
                                Soundness.flaw(rounds, byName.values(), results.failures())
                                    .orElse(null)))
                    .toList()));
    cells.values().removeIf(List::isEmpty);
    byWeight =
        cells.keySet().stream()
            .sorted(Comparator.comparingInt(LoadPoint::rank).thenComparingDouble(LoadPoint::amount))
            .toList();
  }

  /**
   * Trials are shuffled across variants, so their order is taken from the scenario's {@code vary}.
   */
  private static List<Measurement> inOrderOfVariants(Results results) {
    Comparator<Measurement> order = (_, _) -> 0;
    if (results.scenario().get("vary") instanceof Map<?, ?> vary) {
      for (Map.Entry<?, ?> variable : vary.entrySet()) {
        if (variable.getValue() instanceof List<?> values) {
          // A private value is not stored, and goes by its position.
          List<String> listed =
              IntStream.range(0, values.size())
                  .mapToObj(i -> values.get(i) == null ? "#" + (i + 1) : plain(values.get(i)))
                  .toList();
          order =
              order.thenComparingInt(
                  m -> listed.indexOf(plain(m.variables().get(String.valueOf(variable.getKey())))));
        }
      }
    }
    return results.measurements().stream().sorted(order).toList();
  }

  private static String plain(@Nullable Object value) {
    return String.valueOf(value).replace(" ", "").toLowerCase(Locale.ROOT);
  }

  public Results results() {
    return results;
  }

  /** Of all contenders, measured or not. */
  public List<String> names() {
    return names;
  }

  public ContenderInfo info(Cell cell) {
    return requireNonNull(infos.get(cell.contender()));
  }

  /** The percentile of latency that a capacity must meet. */
  public Metric targetMetric() {
    return Optional.ofNullable(results.design().capacity())
        .flatMap(target -> Metric.named(target.metric()))
        .orElse(Metric.P99);
  }

  /** "p99 latency at most 50 ms". */
  public String target() {
    LatencyTarget target = results.design().capacity();
    return target == null
        ? "the latency target"
        : targetMetric().label() + " at most " + Unit.MILLISECONDS.exact(target.atMostMs());
  }

  /** The point's phrase, or for a capacity the target that defines it. */
  public String conditions(LoadPoint point) {
    return point.atCapacity() ? "with " + target() + point.variant() : point.phrase();
  }

  /** Whether a burst or a stall falls in the windows at this point. */
  public boolean hasBurstOrStall(LoadPoint point) {
    return at(point).stream().anyMatch(cell -> cell.figure(Metric.RECOVERY, null) != null);
  }

  /** Whether the servers set the pace, so that throughput tells them apart. */
  public boolean saturated(LoadPoint point) {
    // One slow contender shows in latency too. One that sheds load would only look good there.
    List<Cell> behind = at(point).stream().filter(Cell::overloaded).toList();
    boolean shedding =
        behind.stream().flatMap(cell -> cell.rounds().stream()).anyMatch(Backlog::sheds);
    return point.closed() || shedding || 2 * behind.size() > at(point).size();
  }

  public OptionalInt serverCores() {
    return results.measurements().stream()
        .map(Measurement::serverCores)
        .filter(Objects::nonNull)
        .mapToInt(cores -> cores)
        .max();
  }

  public List<LoadPoint> points() {
    return List.copyOf(cells.keySet());
  }

  /** The points from rest, through the rates, to the most users; then phases and capacities. */
  public List<LoadPoint> byWeight() {
    return byWeight;
  }

  public List<Cell> cells() {
    return cells.values().stream().flatMap(List::stream).toList();
  }

  public List<Cell> at(LoadPoint point) {
    return cells.getOrDefault(point, List.of());
  }

  public Optional<Cell> find(LoadPoint point, String contender) {
    return at(point).stream().filter(cell -> cell.contender().equals(contender)).findFirst();
  }

  public Optional<Cell> find(Selector selector) {
    return find(LoadPoint.of(selector), selector.contender());
  }
}
