package cbench.harness.plan;

import cbench.api.Step;
import cbench.harness.work.Demand;
import cbench.harness.work.Mix;
import cbench.scenarios.RequestKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** What theory expects of a mix of requests, before any has been sent. */
final class Forecast {
  private static final int DRAWS = 500;

  /** At this speed a round takes a nanosecond. */
  private static final double ROUNDS_PER_MS = 1e6;

  private final List<RequestKind> kinds;
  private final List<List<List<Step>>> samples = new ArrayList<>();
  private final Map<Demand, Double> means = new HashMap<>();
  private final double slowestNanos;
  private final double cpuNanos;
  private final boolean opaque;

  Forecast(List<RequestKind> kinds) {
    this.kinds = kinds;
    var mix = new Mix(kinds, ROUNDS_PER_MS, 1, List.of());
    var random = new SplittableRandom(1);
    double slowest = 0;
    for (int kind = 0; kind < kinds.size(); kind++) {
      var drawn = new ArrayList<List<Step>>();
      for (int draws = mix.varies(kind) ? DRAWS : 1; draws > 0; draws--) {
        drawn.add(mix.draw(kind, random));
      }
      samples.add(drawn);
      double[] times =
          drawn.stream().mapToDouble(steps -> Demand.SERVICE.nanos(steps, 1)).sorted().toArray();
      slowest = Math.max(slowest, times[times.length * 99 / 100]);
    }
    slowestNanos = slowest;
    cpuNanos =
        weighted(
            kind ->
                Mix.flatten(kinds.get(kind).steps())
                    .filter(step -> step.kind() == Step.Kind.CPU)
                    .mapToDouble(step -> step.amount().mean())
                    .sum());
    opaque = !mix.knowsCpu();
  }

  /** Whether requests run code of unknown cost, so that the figures here are only floors. */
  boolean opaque() {
    return opaque;
  }

  /** Exact, as a rate given in percent depends on it. */
  double cpuNanos() {
    return cpuNanos;
  }

  /** From a sample. */
  double meanNanos(Demand demand) {
    return means.computeIfAbsent(
        demand,
        _ ->
            weighted(
                kind ->
                    samples.get(kind).stream()
                        .mapToDouble(steps -> demand.nanos(steps, 1))
                        .average()
                        .orElseThrow()));
  }

  /** The service time of the slowest kind, at its 99th percentile. */
  double slowestNanos() {
    return slowestNanos;
  }

  /** The lowest of the limits; infinite if none applies. */
  double limitRps(List<Bound> bounds) {
    return bounds.stream()
        .mapToDouble(bound -> bound.rps(meanNanos(bound.demand())))
        .min()
        .orElseThrow();
  }

  private double weighted(IntToDoubleFunction value) {
    return IntStream.range(0, kinds.size())
            .mapToDouble(i -> kinds.get(i).weight() * value.applyAsDouble(i))
            .sum()
        / kinds.stream().mapToDouble(RequestKind::weight).sum();
  }
}
