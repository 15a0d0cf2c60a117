package cbench.harness.simulation;

import cbench.api.Resource;
import cbench.harness.assess.Observation;
import cbench.harness.load.LoadSpec;
import cbench.harness.probe.Usage;
import cbench.scenarios.BackendSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Simulates one load on servers that start empty. The same arguments give the same result. */
public final class Simulation {
  /**
   * Equal instances of a model, each with these cores and resources, and the backends that they
   * share.
   */
  public record Servers(
      int instances,
      int cores,
      List<Resource> resources,
      Costs costs,
      List<BackendSpec> backends) {}

  private Simulation() {}

  /** The mix of {@code spec} must have a million rounds to the millisecond. */
  public static Observation run(Servers servers, LoadSpec spec) {
    LoadSpec.Timing timing = spec.timing();
    var events = new EventQueue(-timing.settleNanos());
    var backends =
        new Backends(
            events,
            servers.backends(),
            servers.instances(),
            servers.costs().roundTripNanos(),
            spec.seed());
    List<Instance> instances =
        IntStream.range(0, servers.instances())
            .mapToObj(i -> Instance.of(i, servers, events, backends))
            .toList();
    Supplier<Usage.Snapshot> reading =
        () ->
            new Usage.Snapshot(
                events.now() + timing.settleNanos(),
                instances.stream().mapToLong(one -> one.cores().usedNanos()).sum(),
                0);
    var edges = new ArrayList<Usage.Snapshot>();
    events.after(timing.settleNanos(), () -> edges.add(reading.get()));
    events.after(timing.settleNanos() + timing.durationNanos(), () -> edges.add(reading.get()));
    var clients = new Clients(events, instances, spec);
    while (edges.size() < 2 || !clients.finished()) {
      events.runNext();
    }
    Usage.Snapshot end = reading.get();
    var usage =
        new Usage(
            end.wallNanos(), end.cpuNanos(), 0L, 0, 0, null, null, null, null, edges, null, null);
    return new Observation(
        spec, clients.tally(), backends.account(), usage, null, servers.backends());
  }
}
