package cbench.reports.analysis;

import static java.util.Objects.requireNonNull;

import cbench.results.Claim.Selector;
import cbench.results.ContenderInfo;
import cbench.results.Design;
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
import org.jspecify.annotations.Nullable;

/** A run's valid measurements by point and contender, both in the scenario's order. */
public final class MeasuredRun {
  private final Results results;

  private final Map<String, ContenderInfo> infos = new LinkedHashMap<>();
  private final Map<LoadPoint, List<Cell>> cells = new LinkedHashMap<>();
  private final List<LoadPoint> lightestFirst;

  public MeasuredRun(Results results) {
    this.results = results;
    design().contenders().forEach(info -> infos.put(info.name(), info));
    var grouped = new LinkedHashMap<LoadPoint, Map<String, List<Measurement>>>();
    for (Measurement m : inOrderOfVariants(results)) {
      var byName = grouped.computeIfAbsent(LoadPoint.of(m), _ -> new HashMap<>());
      if (m.valid()) {
        byName.computeIfAbsent(m.contender(), _ -> new ArrayList<>()).add(m);
      }
    }
    grouped.forEach((point, byName) -> cells.put(point, cellsOf(byName)));
    cells.values().removeIf(List::isEmpty);
    var byKind = Comparator.comparingInt(LoadPoint::rank);
    lightestFirst =
        points().stream().sorted(byKind.thenComparingDouble(LoadPoint::amount)).toList();
  }

  private List<Cell> cellsOf(Map<String, List<Measurement>> byName) {
    return names().stream()
        .map(byName::get)
        .filter(Objects::nonNull)
        .map(rounds -> new Cell(rounds, Soundness.flaw(rounds, byName.values(), results)))
        .toList();
  }

  /** Sorts by the scenario's {@code vary}, because trials are shuffled across the variants. */
  private static List<Measurement> inOrderOfVariants(Results results) {
    Comparator<Measurement> order = (_, _) -> 0;
    if (results.scenario().get("vary") instanceof Map<?, ?> vary) {
      for (Map.Entry<?, ?> variable : vary.entrySet()) {
        if (variable.getValue() instanceof List<?> values) {
          List<String> listed = new ArrayList<>();
          // A private value is not stored, and goes by its position.
          values.forEach(
              value -> listed.add(value == null ? "#" + (listed.size() + 1) : plain(value)));
          String name = String.valueOf(variable.getKey());
          order = order.thenComparingInt(m -> listed.indexOf(plain(m.variables().get(name))));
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

  public Design design() {
    return results.design();
  }

  /** Returns the names of all contenders, measured or not. */
  public List<String> names() {
    return List.copyOf(infos.keySet());
  }

  public ContenderInfo info(Cell cell) {
    return requireNonNull(infos.get(cell.contender()));
  }

  /** Returns the percentile of latency that a capacity must meet. */
  public Metric targetMetric() {
    return Optional.ofNullable(design().capacity())
        .flatMap(target -> Metric.named(target.metric()))
        .orElse(Metric.P99);
  }

  /** Returns the latency target in words, such as "p99 latency at most 50 ms". */
  public String target() {
    LatencyTarget target = design().capacity();
    return target == null
        ? "the latency target"
        : targetMetric().label() + " at most " + Unit.MILLISECONDS.exact(target.atMostMs());
  }

  /** Returns the point's phrase, or for a capacity the target that defines it. */
  public String conditions(LoadPoint point) {
    return point.atCapacity() ? "with " + target() + point.variant() : point.phrase();
  }

  /** Whether a burst or a stall falls in the windows at this point. */
  public boolean hasBurstOrStall(LoadPoint point) {
    return at(point).stream().anyMatch(cell -> cell.has(Metric.RECOVERY));
  }

  /** Whether the servers set the pace, so that throughput tells them apart. */
  public boolean saturated(LoadPoint point) {
    // One slow contender shows in latency too, but one that sheds load would look good there.
    List<Cell> behind = Cell.where(at(point), Cell::overloaded);
    boolean shedding = Cell.roundsOf(behind).anyMatch(Backlog::sheds);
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

  /** Returns the points from rest through the rates to the most users, then phases and capacity. */
  public List<LoadPoint> lightestFirst() {
    return lightestFirst;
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

  /** Returns the run's name, which says so if it is a prediction. */
  public String title() {
    return design().name() + (design().predicted() ? " (predicted)" : "");
  }
}
