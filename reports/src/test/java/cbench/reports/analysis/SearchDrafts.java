package cbench.reports.analysis;

import cbench.results.Capacity;
import cbench.results.Capacity.Probe;
import cbench.results.LatencyTarget;
import cbench.results.Load;
import cbench.results.Measurement.Cpu;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Made-up searches for a capacity, with p99 at most 50 ms, of requests that take 2 ms of CPU. */
public final class SearchDrafts {
  private SearchDrafts() {}

  public static MadeUpRun run() {
    return new MadeUpRun().with(run -> run.target = new LatencyTarget("latency_ms.p99", 50, null));
  }

  /** Adds a round for each capacity. */
  public static Consumer<MadeUpRun> of(
      String contender, Consumer<Draft> change, double... capacities) {
    return run -> {
      for (int i = 0; i < capacities.length; i++) {
        run.add(found(contender, i + 1, capacities[i]).with(change));
      }
    };
  }

  public static Consumer<MadeUpRun> of(String contender, double... capacities) {
    return of(contender, _ -> {}, capacities);
  }

  public static Consumer<Draft> limited(double rps, String bottleneck) {
    return draft -> draft.limit = Draft.limit(rps, bottleneck, 500.0);
  }

  public static Consumer<Draft> missed(Double rps) {
    return draft ->
        draft.capacity = new Capacity(draft.capacity.rps(), rps, draft.capacity.probes());
  }

  public static Draft found(String contender, int round, double rps) {
    var draft = new Draft(contender, round, new Load.CapacitySearch());
    double rate = rps == 0 ? 10 : rps;
    var probes = new ArrayList<Probe>();
    for (double share :
        rps == 0 ? List.of(25.0, 5.0, 1.0) : List.of(0.55, 1.3, 0.8, 0.93, 1.03, 1.0)) {
      double ms = rps == 0 ? 80 + share : 6 + 41 * Math.pow(share, 9 + round);
      probes.add(
          new Probe(rate * share, share == 1 ? 10 : 2, ms, ms > 50 ? "p99 was too high" : null));
    }
    draft.capacity = new Capacity(rps, rps == 0 ? rate : rps * 103 / 100, probes);
    draft.seconds = 10;
    draft.ok((long) (rate * 9), 9).ok((long) rate, probes.getLast().latencyMs());
    draft.throughput = rate * 0.99;
    draft.limit = Draft.limit(500, "CPU", 500.0);
    draft.cpu = new Cpu(rate / 5, 1.0, 0.0, Math.max(0, 99 - rate / 5), 2030.0);
    draft.memory = 100.0;
    return draft;
  }
}
