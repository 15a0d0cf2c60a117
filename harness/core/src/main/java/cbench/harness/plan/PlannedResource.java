package cbench.harness.plan;

import cbench.api.Resource;
import cbench.harness.load.LoadSpec;
import cbench.harness.work.Demand;
import cbench.results.Limit;
import cbench.scenarios.BackendSpec;
import cbench.scenarios.Dependencies;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something of which there are only {@code count}, and which therefore limits throughput.
 *
 * @param demand how long a request holds one
 * @param option the model's option or the scenario's key that sets the count, if one does
 * @param pauseNanos how long one stays unused between two requests, as a user does while it thinks
 */
public record PlannedResource(
    String name,
    Limit.Kind kind,
    int count,
    Demand demand,
    @Nullable String option,
    double pauseNanos) {
  public PlannedResource(String name, Limit.Kind kind, int count, Demand demand) {
    this(name, kind, count, demand, null, 0);
  }

  /**
   * The cores come first, so that a model's own resource is the bottleneck only if it is tighter.
   */
  static List<PlannedResource> of(List<Resource> ofModel, int cores, Dependencies dependencies) {
    List<BackendSpec> backends = dependencies.backends();
    var resources = new ArrayList<PlannedResource>();
    resources.add(new PlannedResource("CPU", Limit.Kind.CPU, cores, Demand.CPU));
    for (int i = 0; i < backends.size(); i++) {
      Integer connections = backends.get(i).connections();
      if (connections != null) {
        String name = (i == 0 ? "" : backends.get(i).name() + " ") + "backend connections";
        resources.add(new PlannedResource(name, Limit.Kind.SHARED, connections, Demand.backend(i)));
      }
      Integer pool = backends.get(i).pool();
      if (pool != null) {
        resources.add(pool(i == 0 ? null : backends.get(i).name(), pool, Demand.pool(i)));
      }
    }
    if (!dependencies.statements().isEmpty()) {
      resources.add(pool(null, ServerSetup.pool(dependencies), Demand.TRANSACTIONS));
    }
    resources.add(new PlannedResource("the lock", Limit.Kind.SHARED, 1, Demand.LOCK));
    for (Resource resource : ofModel) {
      var demand =
          new Demand(
              resource.heldDuring(),
              resource.perBranch() ? Demand.Sum.ALL : Demand.Sum.LONGEST_BRANCH);
      resources.add(
          new PlannedResource(
              resource.name(), Limit.Kind.MODEL, resource.count(), demand, resource.option(), 0));
    }
    return resources;
  }

  /** {@code backend} is null for the default one. */
  private static PlannedResource pool(@Nullable String backend, int size, Demand demand) {
    String name = "the " + (backend == null ? "" : backend + " ") + "pool";
    String key = backend == null ? "backend.pool" : "backends." + backend + ".pool";
    return new PlannedResource(name, Limit.Kind.SHARED, size, demand, key, 0);
  }

  /** Returns the resources of the load itself: its users, and a cap on its connections. */
  public static List<PlannedResource> of(Stage stage) {
    var resources = new ArrayList<PlannedResource>();
    LoadSpec.Pace pace = stage.pace();
    if (pace.closed()) {
      resources.add(
          new PlannedResource(
              "users", Limit.Kind.LOAD, pace.users(), Demand.SERVICE, null, pace.think().mean()));
    }
    if (!pace.closed() || stage.connections().most() < pace.users()) {
      resources.add(
          new PlannedResource(
              "client connections", Limit.Kind.LOAD, stage.connections().most(), Demand.SERVICE));
    }
    return resources;
  }

  /**
   * Returns the most requests per second if each holds one for {@code nanos}. That is infinite if
   * none is held.
   */
  public double rps(double nanos) {
    return count * 1e9 / (nanos + pauseNanos);
  }

  /**
   * Returns this for several instances. They share a backend's connections, and have the rest each
   * for itself.
   */
  PlannedResource inAll(int instances) {
    boolean shared =
        demand.onlyBackend() != null && demand.equals(Demand.backend(demand.onlyBackend()));
    return new PlannedResource(
        name,
        kind,
        shared ? count : Math.clamp((long) count * instances, 1, Integer.MAX_VALUE),
        demand,
        option,
        pauseNanos);
  }
}
