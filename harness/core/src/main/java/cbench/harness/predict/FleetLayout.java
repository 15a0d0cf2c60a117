package cbench.harness.predict;

import static java.util.Objects.requireNonNull;

import cbench.api.Step;
import cbench.harness.plan.Forecast;
import cbench.harness.plan.PlannedContender;
import cbench.harness.plan.PlannedResource;
import cbench.harness.work.Demand;
import cbench.results.Limit;
import cbench.scenarios.BackendSpec;
import cbench.scenarios.Contender;
import cbench.scenarios.Variant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One contender on a number of instances, with its pools sized for a rate. A pool that holds {@code
 * a} requests on average gets {@code a + 3 √a} places, times a slack.
 *
 * @param options the model's options that were sized
 * @param variant has that one contender, and the instances, cores and pools
 */
record FleetLayout(Variant variant, Map<String, Integer> options) {
  private static final double DEVIATIONS = 3;

  /**
   * {@code forecast} is that of the contender's requests, and {@code rps} the rate of all instances
   * together.
   */
  static FleetLayout of(
      Variant given,
      PlannedContender planned,
      Forecast forecast,
      int instances,
      int cores,
      double rps,
      double slack) {
    ToDoubleFunction<Demand> held = demand -> rps * forecast.meanNanos(demand) / 1e9 / instances;
    var options = new LinkedHashMap<String, Integer>();
    for (PlannedResource resource : planned.resources()) {
      Demand demand = resource.demand();
      if (resource.kind() == Limit.Kind.MODEL
          && resource.option() != null
          && held.applyAsDouble(demand) > 0) {
        boolean onlyComputes =
            demand.kinds().contains(Step.Kind.CPU)
                && forecast.meanNanos(demand) <= forecast.meanNanos(Demand.CPU);
        if (!onlyComputes || !planned.setup().options().is(resource.option(), "1/core")) {
          options.put(
              resource.option(), onlyComputes ? cores : places(held.applyAsDouble(demand), slack));
        }
      }
    }
    var backends = new ArrayList<BackendSpec>();
    for (BackendSpec backend : given.dependencies().backends()) {
      backends.add(
          backend.pool() == null
              ? backend
              : backend.withPool(places(held.applyAsDouble(Demand.pool(backends.size())), slack)));
    }
    var contender = (Contender.OfModel) planned.contender();
    var values = new LinkedHashMap<>(contender.options());
    options.forEach((name, count) -> values.put(name, count.toString()));
    return new FleetLayout(
            given
                .withInstances(instances)
                .withServerCores(cores)
                .withContenders(List.of(contender.withOptions(values))),
            options)
        .withBackends(backends);
  }

  static int places(double mean, double slack) {
    return (int) Math.max(1, Math.ceil(slack * (mean + DEVIATIONS * Math.sqrt(mean))));
  }

  int instances() {
    return variant.instances();
  }

  int cores() {
    return requireNonNull(variant.serverCores());
  }

  List<BackendSpec> backends() {
    return variant.dependencies().backends();
  }

  FleetLayout withInstances(int instances) {
    return new FleetLayout(variant.withInstances(instances), options);
  }

  /**
   * Returns a copy whose backends serve these numbers of calls at once. Null stands for no limit.
   */
  FleetLayout withConnections(IntFunction<@Nullable Integer> connections) {
    return withBackends(
        IntStream.range(0, backends().size())
            .mapToObj(i -> backends().get(i).withConnections(connections.apply(i)))
            .toList());
  }

  private FleetLayout withBackends(List<BackendSpec> backends) {
    return new FleetLayout(
        variant.withDependencies(variant.dependencies().withBackends(backends)), options);
  }
}
