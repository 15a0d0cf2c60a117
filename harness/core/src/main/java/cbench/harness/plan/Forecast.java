package cbench.harness.plan;

import static java.util.Objects.requireNonNull;

import cbench.api.Step;
import cbench.harness.work.Demand;
import cbench.harness.work.RequestMix;
import cbench.scenarios.RequestKind;
import cbench.scenarios.Workload;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** Estimates from a sample of requests how long they hold each resource, before any is sent. */
public final class Forecast {
  private static final int DRAWS = 500;

  /** At this speed one round of the CPU step takes a nanosecond. */
  public static final double ROUNDS_PER_MS = 1e6;

  private final Workload workload;
  private final RequestMix mix;
  private final Map<String, List<List<Step>>> samples = new HashMap<>();
  private final Map<Demand, Double> means = new HashMap<>();
  private final double slowestNanos;

  public Forecast(List<RequestKind> kinds) {
    this(kinds, DRAWS);
  }

  /** Draws this many requests of each kind that varies. */
  public Forecast(List<RequestKind> kinds, int each) {
    workload = new Workload(kinds);
    mix = new RequestMix(kinds, ROUNDS_PER_MS, 1, List.of());
    var random = new SplittableRandom(1);
    double slowest = 0;
    for (int kind = 0; kind < kinds.size(); kind++) {
      var drawn = new ArrayList<List<Step>>();
      for (int draws = mix.varies(kind) ? each : 1; draws > 0; draws--) {
        drawn.add(mix.draw(kind, random));
      }
      samples.put(kinds.get(kind).name(), drawn);
      int index = kind;
      double[] times =
          drawn.stream()
              .mapToDouble(steps -> mix.heldNanos(Demand.SERVICE, index, steps))
              .sorted()
              .toArray();
      slowest = Math.max(slowest, times[times.length * 99 / 100]);
    }
    slowestNanos = slowest;
  }

  Workload workload() {
    return workload;
  }

  public double meanNanos(Demand demand) {
    return means.computeIfAbsent(
        demand,
        _ ->
            workload.mean(
                kind ->
                    requireNonNull(samples.get(kind.name())).stream()
                        .mapToDouble(
                            steps -> mix.heldNanos(demand, mix.kinds().indexOf(kind), steps))
                        .average()
                        .orElseThrow()));
  }

  /** Returns the 99th percentile of the slowest kind of request's service time. */
  double slowestNanos() {
    return slowestNanos;
  }

  /** Returns the lowest limit of these resources, which is infinite if none applies. */
  public double limitRps(List<PlannedResource> resources) {
    return resources.stream()
        .mapToDouble(resource -> resource.rps(meanNanos(resource.demand())))
        .min()
        .orElseThrow();
  }
}
