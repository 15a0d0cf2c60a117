package cbench.harness.plan;

import static java.util.Objects.requireNonNull;

import cbench.api.Step;
import cbench.harness.load.Drive;
import cbench.harness.load.Lanes;
import cbench.harness.work.Demand;
import cbench.reports.data.Design;
import cbench.reports.data.Load;
import cbench.scenarios.Distribution;
import cbench.scenarios.LoadPlan;
import cbench.scenarios.LoadPoint;
import cbench.scenarios.Variant;
import java.util.List;
import java.util.Objects;

/** Works out how to drive load points against one contender. */
public final class Staging {
  private static final long LEAST_SETTLE_NANOS = 50_000_000;

  /** For requests whose time is unknown. */
  private static final long OPAQUE_SETTLE_NANOS = 250_000_000;

  private static final int CROWD = 8;

  /** Nothing happens at rest, and a CPU clock needs no longer than this to show it. */
  private static final long MOST_REST_NANOS = 1_000_000_000;

  private static final double SEARCH_SECONDS = 32;
  private static final double MINIATURE_SEARCH = 0.1;

  private final LoadPlan plan;
  private final boolean stalls;
  private final Forecast forecast;
  private final List<Bound> bounds;
  private final int mostConnections;
  private final double service;
  private final double limit;

  /** {@code spareConnections} is what the machine's descriptors and ports allow. */
  Staging(Variant variant, Forecast forecast, List<Bound> bounds, int spareConnections) {
    this.plan = variant.load();
    this.stalls =
        variant.dependencies().backends().stream().anyMatch(backend -> backend.stall() != null);
    this.forecast = forecast;
    this.bounds = bounds;
    this.mostConnections =
        Objects.requireNonNullElse(
            plan.connections(), Math.min(Stage.MOST_CONNECTIONS, spareConnections));
    this.service = forecast.meanNanos(Demand.SERVICE);
    this.limit = forecast.limitRps(bounds);
  }

  static Load load(LoadPoint point, LoadPlan plan, Forecast forecast, int cores) {
    return switch (point.kind()) {
      case RATE -> new Load(point.value(), null, null);
      case PERCENT -> {
        double rate = point.value() / 100 * cores * 1e9 / forecast.cpuNanos();
        yield new Load(Math.rint(rate * 1e6) / 1e6, point.value(), null);
      }
      case USERS, USERS_PER_CORE -> new Load(null, null, point.users(cores));
      case PHASES ->
          Load.of(
              plan.phases().stream()
                  .map(
                      phase ->
                          new Load.Phase(
                              requireNonNull(load(phase.rate(), plan, forecast, cores).rate()),
                              phase.duration().toNanos() / 1e9))
                  .toList());
      case CAPACITY -> Load.CAPACITY;
    };
  }

  Stage stage(Load load) {
    List<Load.Phase> phases = load.phases();
    if (phases != null) {
      return open(load, Drive.Pace.ofPhases(phases, poisson()), phases);
    }
    long duration = plan.duration().toNanos();
    if (load.users() != null) {
      return closed(load.users(), plan.think(), duration);
    }
    double rate = requireNonNull(load.rate());
    return open(
        load,
        Drive.Pace.ofRate(rate, poisson()),
        List.of(
            new Load.Phase(
                rate, (rate == 0 ? Math.min(duration, MOST_REST_NANOS) : duration) / 1e9)));
  }

  Stage search(Design.Target target, boolean miniature) {
    double scale = miniature ? MINIATURE_SEARCH : 1;
    double busy = Double.isFinite(limit) ? limit * service / 1e9 : 0;
    Stage first = saturating((int) Math.max(16, 2 * busy), scale);
    return new Stage(
        Load.CAPACITY,
        first.pace(),
        first.timing(),
        first.connections(),
        first.brief(),
        first.crowded(),
        first.slowestNanos(),
        scale * SEARCH_SECONDS,
        new Stage.Goal(target, scale, this));
  }

  /** A short closed loop of that many users, or as many as there can be connections. */
  public Stage saturating(int users, double scale) {
    return closed(
        Math.min(users, mostConnections),
        Distribution.ZERO,
        (long) Math.max(scale * 1e9, 4 * service));
  }

  /** An open loop for a capacity search. */
  public Stage probe(double rate, double seconds) {
    return open(
        new Load(rate, null, null),
        Drive.Pace.ofRate(rate, poisson()),
        List.of(new Load.Phase(rate, seconds)));
  }

  private Stage closed(int users, Distribution think, long duration) {
    double timeout = (double) plan.timeout().toNanos();
    boolean brief = brief(think.p99(), duration);
    double cycle = Math.max(service + think.mean(), users * 1e9 / limit);
    // The first answers come in a wave. Slow requests would stay in it, so their users are spread.
    long ramp = brief ? 0 : (long) Math.min(cycle, timeout);
    var pace = new Drive.Pace(0, false, users, think, ramp);
    int connections = plan.connections() == null ? users : Math.min(mostConnections, users);
    return stage(
        new Load(null, null, users),
        pace,
        timing(Math.min(1.25 * cycle, timeout), duration, stalls),
        connections(connections, connections, users * 1e9 / cycle),
        brief,
        forecast.slowestNanos() + Math.min(2 * (cycle - think.mean()), timeout));
  }

  private Stage open(Load load, Drive.Pace pace, List<Load.Phase> phases) {
    long duration = Math.round(1e9 * phases.stream().mapToDouble(Load.Phase::seconds).sum());
    double peak = phases.stream().mapToDouble(Load.Phase::rate).max().orElseThrow();
    if (peak == 0) {
      return stage(
          load,
          pace,
          new Drive.Timing(0, duration, plan.timeout().toNanos()),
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
    // Phases are the whole load: settling at the first one's rate would send a burst twice.
    Drive.Timing timing =
        load.phases() == null
            ? timing(0, duration, stalls)
            : new Drive.Timing(0, duration, plan.timeout().toNanos(), true);
    return stage(
        load,
        pace,
        timing,
        connections(initial, mostConnections, peak),
        brief(0, duration),
        forecast.slowestNanos() + Math.min(backlogNanos, (double) plan.timeout().toNanos()));
  }

  private Stage stage(
      Load load,
      Drive.Pace pace,
      Drive.Timing timing,
      Drive.Connections connections,
      boolean brief,
      double drainNanos) {
    return new Stage(
        load,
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

  private Drive.Timing timing(double fillNanos, long duration, boolean fine) {
    long least = forecast.opaque() ? OPAQUE_SETTLE_NANOS : LEAST_SETTLE_NANOS;
    return new Drive.Timing(
        Math.max(least, (long) (forecast.slowestNanos() + fillNanos)),
        duration,
        plan.timeout().toNanos(),
        fine);
  }

  private Drive.Connections connections(int initial, int most, double rate) {
    return new Drive.Connections(initial, most, plan.idleConnections(), Lanes.loopsFor(rate));
  }

  private boolean brief(double thinkNanos, long duration) {
    return !forecast.opaque()
        && !stalls
        && forecast.slowestNanos() + thinkNanos <= duration / 100.0;
  }

  private boolean poisson() {
    return plan.arrivals() == LoadPlan.Arrivals.POISSON;
  }

  private boolean crowded(Drive.Pace pace) {
    double cpuRps = bounds.getFirst().rps(forecast.cpuNanos());
    double usersRps = pace.users() * 1e9 / (service + pace.think().mean());
    // Where a request holds something scarce while it waits, a late backend would lower throughput.
    List<Bound> heldInWaits =
        bounds.stream().filter(bound -> bound.demand().kinds().contains(Step.Kind.WAIT)).toList();
    return Double.isFinite(cpuRps)
        && usersRps >= CROWD * cpuRps
        && forecast.limitRps(heldInWaits) >= 1.5 * cpuRps;
  }
}
