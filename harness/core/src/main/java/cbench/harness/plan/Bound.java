package cbench.harness.plan;

import cbench.api.Resource;
import cbench.harness.work.Demand;
import cbench.scenarios.BackendSpec;
import java.util.ArrayList;
import java.util.List;

/**
 * Something of which there are only {@code count}, and how long a request holds one.
 *
 * @param shared whether it lies outside the model, and stays as it is on more cores
 */
public record Bound(String name, int count, Demand demand, boolean shared) {
  public Bound(String name, int count, Demand demand) {
    this(name, count, demand, false);
  }

  public static final String CPU = "CPU";

  /**
   * The cores come first, so that a model's own resource is the bottleneck only if it is tighter.
   */
  static List<Bound> of(List<Resource> resources, int cores, List<BackendSpec> backends) {
    var bounds = new ArrayList<Bound>();
    bounds.add(new Bound(CPU, cores, Demand.CPU));
    for (int i = 0; i < backends.size(); i++) {
      Integer connections = backends.get(i).connections();
      if (connections != null) {
        bounds.add(
            new Bound(
                (i == 0 ? "" : backends.get(i).name() + " ") + "backend connections",
                connections,
                Demand.backend(i),
                true));
      }
    }
    bounds.add(new Bound("the lock", 1, Demand.LOCK, true));
    for (Resource resource : resources) {
      bounds.add(
          new Bound(
              resource.name(),
              resource.count(),
              new Demand(
                  resource.heldDuring(),
                  resource.perBranch() ? Demand.Sum.ALL : Demand.Sum.LONGEST_BRANCH)));
    }
    return bounds;
  }

  /** Requests per second, if each holds one for {@code nanos}; infinite for none. */
  public double rps(double nanos) {
    return count * 1e9 / nanos;
  }
}
