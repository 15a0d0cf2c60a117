package cbench.harness.trial;

import static java.util.Objects.requireNonNull;

import cbench.harness.assess.Assessment;
import cbench.harness.plan.Stage;
import cbench.harness.schedule.search.CapacitySearch;
import cbench.results.Limit;
import cbench.results.Measurement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Carries out a {@link CapacitySearch} on a real or a simulated server. */
public final class CapacityProber {
  /** The users are multiplied until throughput grows by less than this factor. */
  private static final double WORTH_MORE_USERS = 1.1;

  /** Measures one load on a drained server. */
  public interface Server {
    Window probe(Stage stage, long seed);
  }

  private final Server server;
  private final int firstUsers;
  private final Stage.Goal goal;
  private long seed;

  /** {@code search} must have a goal. */
  public CapacityProber(Stage search, long seed, Server server) {
    this.server = server;
    this.firstUsers = search.pace().users();
    this.goal = requireNonNull(search.goal());
    this.seed = seed;
  }

  /** Returns the probe that stands for the search, with the capacity added. */
  public Window search() {
    var probes = new ArrayList<Window>();
    CapacitySearch search = CapacitySearch.start(goal.target(), saturatedRps(), goal.scale());
    int disturbed = 0;
    for (Optional<CapacitySearch.Probe> next = search.next();
        next.isPresent();
        next = search.next()) {
      Window probe = take(goal.planner().probe(next.get().rate(), next.get().seconds()));
      // A disturbed probe would pass for the server's limit. The search repeats a few.
      if (!probe.measurement().valid() && ++disturbed > CapacitySearch.MOST_REPEATS) {
        return with(probe, search, probe.measurement().problems());
      }
      probes.add(probe);
      search = search.after(probe.measurement());
    }
    return with(probes.get(search.reported()), search, List.of());
  }

  private static Window with(Window probe, CapacitySearch search, List<String> problems) {
    return new Window(
        Assessment.withCapacity(probe.measurement(), search.result(), problems), probe.seen());
  }

  private double saturatedRps() {
    double best = 0;
    for (int users = firstUsers; ; users *= 4) {
      Stage stage = goal.planner().saturating(users, goal.scale());
      Measurement m = take(stage).measurement();
      for (int tries = 1; tries < CapacitySearch.MOST_REPEATS && !m.valid(); tries++) {
        m = take(stage).measurement();
      }
      double rps = requireNonNull(m.throughputRps());
      Limit limit = m.limit();
      boolean roomLeft =
          limit == null ? rps > WORTH_MORE_USERS * best : limit.kind() == Limit.Kind.LOAD;
      best = Math.max(best, rps);
      if (!roomLeft
          || m.harnessBound()
          || stage.pace().users() < users
          || m.requests().ok() < m.requests().scheduled()) {
        return best;
      }
    }
  }

  private Window take(Stage stage) {
    return server.probe(stage, ++seed);
  }
}
