package cbench.harness.trial;

import static java.util.Objects.requireNonNull;

import cbench.harness.assess.Assessment;
import cbench.harness.assess.TrialFailure;
import cbench.harness.plan.Stage;
import cbench.harness.schedule.TrialSpec;
import cbench.harness.schedule.search.CapacitySearch;
import cbench.harness.server.RunningServer;
import cbench.harness.work.RequestMix;
import cbench.results.Limit;
import cbench.results.Measurement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Carries out a capacity {@link CapacitySearch} on a server. */
final class CapacityProber {
  /** The users are multiplied until throughput grows by less than this factor. */
  private static final double WORTH_MORE_USERS = 1.1;

  private static final long DRAIN_BOUND_NANOS = 60_000_000_000L;

  private final WarmServer server;
  private final TrialSpec spec;
  private final TrialSpec.Attempt attempt;
  private final Stage.Goal goal;
  private long seed;

  CapacityProber(WarmServer server, TrialSpec spec, TrialSpec.Attempt attempt, long seed) {
    this.server = server;
    this.spec = spec;
    this.attempt = attempt;
    this.goal = requireNonNull(attempt.stage().goal());
    this.seed = seed;
  }

  /** Returns the probe that stands for the search, with the capacity added. */
  WarmServer.Window search() {
    var probes = new ArrayList<WarmServer.Window>();
    CapacitySearch search = CapacitySearch.start(goal.target(), saturatedRps(), goal.scale());
    int disturbed = 0;
    for (Optional<CapacitySearch.Probe> next = search.next();
        next.isPresent();
        next = search.next()) {
      WarmServer.Window probe = take(goal.planner().probe(next.get().rate(), next.get().seconds()));
      // A disturbed probe would pass for the server's limit. The search repeats a few.
      if (!probe.measurement().valid() && ++disturbed > CapacitySearch.MOST_REPEATS) {
        return with(probe, search, probe.measurement().problems());
      }
      probes.add(probe);
      search = search.after(probe.measurement());
    }
    return with(probes.get(search.reported()), search, List.of());
  }

  private static WarmServer.Window with(
      WarmServer.Window probe, CapacitySearch search, List<String> problems) {
    return new WarmServer.Window(
        Assessment.withCapacity(probe.measurement(), search.result(), problems), probe.seen());
  }

  private double saturatedRps() {
    double best = 0;
    for (int users = attempt.stage().pace().users(); ; users *= 4) {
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

  private WarmServer.Window take(Stage stage) {
    WarmServer.Window window = server.measure(spec, attempt, stage, ++seed);
    RunningServer.audited(window.seen());
    if (window.undrained()) {
      drain();
    }
    return window;
  }

  /**
   * Waits for the server to drain, by sending one request that queues behind the abandoned ones.
   */
  private void drain() {
    var mix = new RequestMix(spec.planned().requests(), server.roundsPerMs(), 1, List.of());
    if (server
            .server()
            .saturate(mix, 1, Duration.ofMillis(1), DRAIN_BOUND_NANOS)
            .tally()
            .span()
            .lost()
        > 0) {
      throw new TrialFailure("it answered nothing for a minute after being overloaded");
    }
  }
}
