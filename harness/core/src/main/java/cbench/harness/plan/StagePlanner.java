package cbench.harness.plan;

import static java.util.Objects.requireNonNull;

import cbench.api.Step;
import cbench.harness.generator.NettyGenerator;
import cbench.harness.load.LoadSpec;
import cbench.harness.work.Demand;
import cbench.results.LatencyTarget;
import cbench.results.Load;
import cbench.scenarios.Distribution;
import cbench.scenarios.LoadPlan;
import cbench.scenarios.Scenario;
import cbench.scenarios.Variant;
import java.util.List;
import java.util.Objects;

/**
 * Works out the settling time, the window and the connections of each load point of a contender.
 */
public final class StagePlanner {
  private static final long LEAST_SETTLE_NANOS = 50_000_000;

  /** This applies to requests whose time is unknown. */
  private static final long UNKNOWN_SETTLE_NANOS = 250_000_000;

  private static final int CROWD = 8;

  /** Nothing happens at rest, and a CPU clock needs no longer than this to show it. */
  private static final long MOST_REST_NANOS = 1_000_000_000;

  private static final double SEARCH_SECONDS = 32;
  private static final double QUICK_SEARCH = 0.1;

  private final LoadPlan plan;
  private final boolean stalls;
  private final Forecast forecast;
  private final List<PlannedResource> resources;
  private final int mostConnections;
  private final double service;
  private final double limit;

  /** {@code spareConnections} is the most that the machine's descriptors and ports allow. */
  StagePlanner(
      Variant variant, Forecast forecast, List<PlannedResource> resources, int spareConnections) {
    this.plan = variant.load();
    this.stalls =
        variant.dependencies().backends().stream().anyMatch(backend -> backend.stall() != null);
    this.forecast = forecast;
    this.resources = resources;
    this.mostConnections =
        Objects.requireNonNullElse(
            plan.connections(),
            Math.min(Stage.MOST_CONNECTIONS * variant.instances(), spareConnections));
    this.service = forecast.meanNanos(Demand.SERVICE);
    this.limit = forecast.limitRps(resources);
  }

  /** Plans one of a scenario's load points, once that has been scaled to the server's cores. */
  Stage stage(Load load, Scenario scenario) {
    long duration = plan.duration().toNanos();
    return switch (load) {
      case Load.Rate rate ->
          open(
              load,
              List.of(
                  new Load.Phase(
                      rate.rps(),
                      (load.isRest() ? Math.min(duration / 2, MOST_REST_NANOS) : duration) / 1e9)));
      case Load.Users users -> closed(users.count(), plan.think(), duration);
      case Load.Phases all -> open(load, all.phases());
      case Load.CapacitySearch _ -> search(requireNonNull(scenario.capacity()), scenario.quick());
    };
  }

  private Stage search(LatencyTarget target, boolean quick) {
    double scale = quick ? QUICK_SEARCH : 1;
    double busy = Double.isFinite(limit) ? limit * service / 1e9 : 0;
    return saturating((int) Math.max(16, 2 * busy), scale)
        .withSeconds(scale * SEARCH_SECONDS)
        .withGoal(new Stage.Goal(target, scale, this));
  }

  /** Plans a short closed loop of that many users, or of as many as there can be connections. */
  public Stage saturating(int users, double scale) {
    return closed(
        Math.min(users, mostConnections),
        Distribution.ZERO,
        (long) Math.max(scale * 1e9, 4 * service));
  }

  /** Plans one probe of a capacity search. */
  public Stage probe(double rate, double seconds) {
    return open(new Load.Rate(rate), List.of(new Load.Phase(rate, seconds)));
  }

  private Stage closed(int users, Distribution think, long duration) {
    double timeout = (double) plan.timeout().toNanos();
    boolean brief = brief(think.p99(), duration);
    double cycle = Math.max(service + think.mean(), users * 1e9 / limit);
    // Users who start together would stay in step if requests are slow, so they start apart.
    long ramp = brief ? 0 : (long) Math.min(cycle, timeout);
    var pace = new LoadSpec.Pace(new Load.Users(users), false, think, ramp);
    int connections = plan.connections() == null ? users : Math.min(mostConnections, users);
    return stage(
        pace,
        timing(Math.min(1.25 * cycle, timeout), duration, stalls),
        connections(connections, connections, users * 1e9 / cycle),
        brief,
        forecast.slowestNanos() + Math.min(2 * (cycle - think.mean()), timeout));
  }

  private Stage open(Load load, List<Load.Phase> phases) {
    var pace = LoadSpec.Pace.open(load, plan.arrivals() == LoadPlan.Arrivals.POISSON);
    long duration = Math.round(1e9 * phases.stream().mapToDouble(Load.Phase::seconds).sum());
    double peak = phases.stream().mapToDouble(Load.Phase::rate).max().orElseThrow();
    if (peak == 0) {
      return stage(
          pace,
          new LoadSpec.Timing(0, duration, plan.timeout().toNanos()),
          connections(0, mostConnections, 0),
          brief(0, duration),
          0);
    }
    double backlogNanos = 0;
    for (Load.Phase phase : phases) {
      backlogNanos = Math.max(0, backlogNanos + (phase.rate() / limit - 1) * phase.seconds() * 1e9);
    }
    int initial =
        plan.connections() != null
            ? mostConnections
            : (int) Math.min(mostConnections, 16 + Math.ceil(1.5 * peak * service / 1e9));
    // Phases get no settling time, which would lengthen the first phase.
    LoadSpec.Timing timing =
        load instanceof Load.Phases
            ? new LoadSpec.Timing(0, duration, plan.timeout().toNanos(), true, plan.retries())
            : timing(0, duration, stalls);
    return stage(
        pace,
        timing,
        connections(initial, mostConnections, peak),
        brief(0, duration),
        forecast.slowestNanos() + Math.min(backlogNanos, (double) plan.timeout().toNanos()));
  }

  private Stage stage(
      LoadSpec.Pace pace,
      LoadSpec.Timing timing,
      LoadSpec.Connections connections,
      boolean brief,
      double drainNanos) {
    return new Stage(
        pace,
        timing,
        connections,
        brief,
        crowded(pace),
        (long) forecast.slowestNanos(),
        (timing.settleNanos() + timing.durationNanos() + drainNanos) / 1e9
            + 0.1
            + plan.idleConnections() / 10_000.0,
        null);
  }

  private LoadSpec.Timing timing(double fillNanos, long duration, boolean fine) {
    long least = forecast.workload().knowsCpu() ? LEAST_SETTLE_NANOS : UNKNOWN_SETTLE_NANOS;
    return new LoadSpec.Timing(
        Math.max(least, (long) (forecast.slowestNanos() + fillNanos)),
        duration,
        plan.timeout().toNanos(),
        fine,
        plan.retries());
  }

  private LoadSpec.Connections connections(int initial, int most, double rate) {
    return new LoadSpec.Connections(
        initial, most, plan.idleConnections(), NettyGenerator.loopsFor(rate));
  }

  private boolean brief(double thinkNanos, long duration) {
    return forecast.workload().knowsCpu()
        && !stalls
        && plan.retries() == null
        && forecast.slowestNanos() + thinkNanos <= duration / 100.0;
  }

  private boolean crowded(LoadSpec.Pace pace) {
    double cpuRps = resources.getFirst().rps(forecast.workload().cpuNanos());
    double usersRps = pace.users() * 1e9 / (service + pace.think().mean());
    // Where a request holds something scarce while it waits, a late backend would lower throughput.
    List<PlannedResource> heldInWaits =
        resources.stream()
            .filter(resource -> resource.demand().kinds().contains(Step.Kind.WAIT))
            .toList();
    return Double.isFinite(cpuRps)
        && usersRps >= CROWD * cpuRps
        && forecast.limitRps(heldInWaits) >= 1.5 * cpuRps;
  }
}
