package cbench.harness.predict;

import static java.util.Objects.requireNonNull;

import cbench.harness.plan.Forecast;
import cbench.harness.plan.PlannedContender;
import cbench.harness.schedule.search.CapacitySearch;
import cbench.harness.work.Demand;
import cbench.results.Capacity;
import cbench.results.LatencyTarget;
import cbench.results.Limit;
import cbench.results.Load;
import cbench.results.Measurement;
import cbench.results.Sizing;
import cbench.results.metrics.Metric;
import cbench.scenarios.BackendSpec;
import cbench.scenarios.LoadPlan;
import cbench.scenarios.Scenario;
import cbench.scenarios.Variant;
import cbench.scenarios.yaml.Limits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the fewest instances, then cores, then the smallest pools with which one contender meets
 * the target at the wanted rate and its headroom.
 */
final class FleetSearch {
  /**
   * Pools are this much too large while instances and cores are chosen, so that they decide
   * nothing.
   */
  private static final double AMPLE = 4;

  private static final double GROWTH = 1.25;

  /**
   * Beyond this multiple of the cores that the work needs, the cores are not what misses the
   * target.
   */
  private static final int MOST_SPARE = 64;

  /** A simulation lasts until this many requests lie beyond the target's percentile. */
  private static final int TAIL_REQUESTS = 300;

  /** It also lasts for this multiple of the target's latency, so that a growing queue shows. */
  private static final int LEAST_TARGETS = 20;

  /** It stops at this many requests, which must still last for a few times the target. */
  private static final double MOST_REQUESTS = 3e6;

  private static final double MOST_SECONDS = 86_400;
  private static final int DRAWS = 10_000;

  private record Outcome(Capacity.Probe probe, Measurement measurement) {
    boolean met() {
      return probe.missed() == null;
    }
  }

  private final Predictor predictor;
  private final Scenario scenario;
  private final Variant variant;
  private final PlannedContender planned;
  private final Forecast forecast;
  private final LatencyTarget target;
  private final double wanted;
  private final double peak;
  private final Map<List<Object>, Outcome> known = new HashMap<>();

  /** The scenario must want a rate. */
  FleetSearch(Predictor predictor, Scenario scenario, Variant variant, PlannedContender planned) {
    this.predictor = predictor;
    this.scenario = scenario.withClaims(List.of());
    this.variant = variant;
    this.planned = planned;
    this.forecast = new Forecast(planned.requests(), DRAWS);
    this.target = requireNonNull(scenario.capacity());
    this.wanted = requireNonNull(target.wantedRps());
    this.peak = wanted * Sizing.HEADROOM;
  }

  /** Whether the fleet that a contender needs is small enough to simulate. */
  static boolean withinLimits(LatencyTarget target, PlannedContender planned) {
    double rps = requireNonNull(target.wantedRps()) * Sizing.HEADROOM;
    return 3 * rps * target.atMostMs() / 1e3 <= MOST_REQUESTS
        && 2 * rps * planned.cpuNanos() / 1e9
            <= Limits.INSTANCES * planned.setup().options().cores();
  }

  /** Returns nothing if no number of instances meets the target. */
  Optional<FleetLayout> search() {
    int size = planned.setup().options().cores();
    double work = peak * planned.cpuNanos() / 1e9;
    int least = Math.max(1, (int) Math.ceil(work / size));
    int most = (int) Math.min(Limits.INSTANCES, (long) MOST_SPARE * least);
    int instances = fewest(least, most, n -> meets(unlimited(n, size)));
    if (instances > most) {
      return Optional.empty();
    }
    int cores =
        fewest(
            Math.max(1, (int) Math.ceil(work / instances)),
            size,
            n -> meets(unlimited(instances, n)));
    boolean backendsSuffice = meets(layout(instances, cores, peak, AMPLE));
    for (double slack = 1; slack < AMPLE; slack *= GROWTH) {
      FleetLayout layout = layout(instances, cores, peak, slack);
      layout = backendsSuffice ? layout : enlarged(layout, slack);
      if (meets(layout)) {
        return Optional.of(layout);
      }
    }
    FleetLayout ample = layout(instances, cores, peak, AMPLE);
    return Optional.of(backendsSuffice ? ample : enlarged(ample, AMPLE)).filter(this::meets);
  }

  /**
   * Returns the least number up to {@code most} that passes, or else {@code most + 1}. It is
   * usually near {@code least}.
   */
  static int fewest(int least, int most, IntPredicate passes) {
    int low = least;
    int high = least;
    for (int step = 1; high <= most && !passes.test(high); step *= 2) {
      low = high + 1;
      high = high == most ? most + 1 : Math.min(most, high + step);
    }
    while (low < high) {
      int middle = (low + high) / 2;
      if (passes.test(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return high;
  }

  /**
   * Returns one instance of the layout, cut down to at most {@code cores}, with its pools sized for
   * its share of the load.
   */
  FleetLayout part(FleetLayout whole, int cores) {
    return whole.cores() <= cores
        ? whole.withInstances(1)
        : layout(1, cores, peak * cores / whole.cores() / whole.instances(), 1)
            .withConnections(i -> whole.backends().get(i).connections());
  }

  Sizing.Fleet describe(FleetLayout layout, Sizing.@Nullable Confirmation confirmation) {
    var backends = new ArrayList<Sizing.Backend>();
    for (int i = 0; i < layout.backends().size(); i++) {
      BackendSpec sized = layout.backends().get(i);
      Integer given = variant.dependencies().backends().get(i).connections();
      Integer connections = sized.connections();
      if (calls(i) > 0) {
        backends.add(
            new Sizing.Backend(
                sized.name(),
                sized.pool(),
                calls(i),
                given,
                Objects.equals(given, connections) ? null : connections,
                connections == null ? null : connections * peak / calls(i)));
      }
    }
    Capacity.Probe loss =
        layout.instances() == 1
            ? null
            : at(layout.withInstances(layout.instances() - 1), wanted).probe;
    Outcome atPeak = at(layout, peak);
    return new Sizing.Fleet(
        layout.instances(),
        layout.cores(),
        layout.options(),
        backends,
        requireNonNull(atPeak.probe.latencyMs()),
        next(layout, atPeak.measurement),
        loss == null ? null : new Sizing.Loss(loss.latencyMs(), loss.missed()),
        confirmation);
  }

  /** The limit of the cores includes the model's overhead. */
  private Limit next(FleetLayout layout, Measurement m) {
    // A rate may meet the target although a few requests timed out, and then has no such figure.
    double cpuMicros =
        Objects.requireNonNullElse(
            requireNonNull(m.cpu()).perRequestUs(), planned.cpuNanos() / 1e3);
    return plan(layout.variant()).resources().stream()
        .map(
            resource ->
                new Limit(
                    resource.rps(
                        resource.kind() == Limit.Kind.CPU
                            ? cpuMicros * 1e3
                            : forecast.meanNanos(resource.demand())),
                    resource.name(),
                    null,
                    null,
                    resource.kind(),
                    resource.option()))
        .min(Comparator.comparingDouble(Limit::rps))
        .orElseThrow();
  }

  /** Predicts the capacity of a variant that has one contender. */
  double capacityRps(Variant alone) {
    PlannedContender one =
        plan(alone.withLoad(alone.load().withPoints(List.of(new Load.CapacitySearch()))));
    return requireNonNull(
            predictor
                .measure(one, one.stages().getFirst(), scenario.seed())
                .measurement()
                .capacity())
        .rps();
  }

  private FleetLayout layout(int instances, int cores, double rps, double slack) {
    return FleetLayout.of(variant, planned, forecast, instances, cores, rps, slack);
  }

  private FleetLayout unlimited(int instances, int cores) {
    return layout(instances, cores, peak, AMPLE).withConnections(_ -> null);
  }

  private FleetLayout enlarged(FleetLayout layout, double slack) {
    return layout.withConnections(
        i -> {
          Integer given = layout.backends().get(i).connections();
          return given == null ? null : Math.max(given, FleetLayout.places(calls(i), slack));
        });
  }

  /** Returns the mean number of calls that a backend has in progress. */
  private double calls(int backend) {
    return peak * forecast.meanNanos(Demand.backend(backend)) / 1e9;
  }

  private boolean meets(FleetLayout layout) {
    return at(layout, peak).met();
  }

  private Outcome at(FleetLayout layout, double rps) {
    return known.computeIfAbsent(
        List.of(layout, rps),
        _ -> {
          double percentile =
              requireNonNull(Metric.named(target.metric()).orElseThrow().percentile());
          double seconds =
              Math.max(
                  TAIL_REQUESTS / (1 - percentile / 100) / rps,
                  Math.min(LEAST_TARGETS * target.atMostMs() / 1e3, MOST_REQUESTS / rps));
          LoadPlan load =
              variant
                  .load()
                  .withPoints(List.of(new Load.Rate(rps)))
                  .withConnections(null)
                  .withDuration(Duration.ofMillis((long) (1e3 * Math.min(seconds, MOST_SECONDS))));
          PlannedContender one = plan(layout.variant().withLoad(load));
          Measurement m =
              predictor.measure(one, one.stages().getFirst(), scenario.seed()).measurement();
          return new Outcome(CapacitySearch.judge(target, rps, m), m);
        });
  }

  private PlannedContender plan(Variant alone) {
    return predictor.plan(scenario.withVariants(List.of(alone))).contenders().getFirst();
  }
}
