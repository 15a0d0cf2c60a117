package cbench.harness.simulation;

import cbench.api.Resource;
import cbench.api.Step;
import java.util.List;
import java.util.Set;

/**
 * One copy of the server.
 *
 * @param lock the one that {@code locked} steps take
 */
record Instance(
    int number,
    EventQueue events,
    Cores cores,
    List<SimulatedResource> resources,
    SimulatedResource.WaitQueue lock,
    Backends backends,
    Costs costs) {
  static Instance of(int number, Simulation.Servers servers, EventQueue events, Backends backends) {
    return new Instance(
        number,
        events,
        new Cores(events, servers.cores()),
        servers.resources().stream()
            .map(resource -> new SimulatedResource(events, resource))
            .toList(),
        new SimulatedResource(events, new Resource("the lock", 1, Set.of(Step.Kind.LOCKED)))
            .choose(0),
        backends,
        servers.costs());
  }

  /**
   * Returns what something that arrives now costs, if it costs {@code busyNanos} on a busy core.
   */
  long overheadNanos(long busyNanos) {
    return busyNanos + (cores.anyIdle() ? costs.wakeNanos() : 0);
  }
}
