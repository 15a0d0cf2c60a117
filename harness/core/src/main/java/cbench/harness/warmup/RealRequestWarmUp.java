package cbench.harness.warmup;

import cbench.harness.assess.Observation;
import cbench.harness.load.LoadSpec;
import cbench.harness.load.Recorder;
import cbench.harness.load.Tally;
import cbench.harness.plan.PlannedContender;
import cbench.harness.plan.Stage;
import cbench.harness.probe.Usage;
import cbench.harness.server.RunningServer;
import cbench.harness.work.RequestMix;
import cbench.harness.work.ScaledRequests;
import cbench.results.metrics.Histograms;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.HdrHistogram.Histogram;

/**
 * Warms up a server whose requests can't be scaled down, by sending the real ones until their cost
 * has stopped falling and its compilers are quiet.
 */
public final class RealRequestWarmUp {
  private static final Duration BURST = Duration.ofMillis(500);
  private static final int USERS = 16;

  /** The cost is steady when a burst costs at least this share of each of the last few. */
  private static final double STEADY = 0.97;

  private static final int STEADY_BURSTS = 3;

  /** A JVM's compilers are quiet if they take at most this share of those bursts' time. */
  private static final double QUIET = 0.02;

  /** A JVM's optimising compiler waits for about this many calls, and is quiet until then. */
  private static final long ENOUGH_REQUESTS = 15_000;

  /**
   * {@code cost} is CPU time per request, or the median latency if there is no process to watch.
   */
  record Burst(long answered, double cost, long compilerNanos) {}

  private RealRequestWarmUp() {}

  /** Returns false if the time ran out before the server was steady. */
  public static boolean run(RunningServer server, double roundsPerMs) {
    PlannedContender planned = server.planned();
    Stage heaviest = Collections.max(planned.stages(), Stage.BY_LOAD);
    var mix =
        new RequestMix(
            ScaledRequests.of(planned.requests(), 2_000, 20_000), roundsPerMs, 1, List.of());
    long timeout = ScaledWarmUp.timeoutNanos(planned);
    Duration fixed = planned.warmup();
    long deadline =
        System.nanoTime() + (fixed != null ? fixed : PlannedContender.WARMUP_BOUND).toNanos();
    int users =
        Math.min(Math.min(USERS, planned.mostWithoutDeadlock()), heaviest.connections().most());
    var bursts = new ArrayList<Burst>();
    boolean allCores = false;
    boolean steady = false;
    while (!steady && System.nanoTime() < deadline) {
      // A server that isn't cbench's gets no more load than the user asked for.
      Observation seen =
          RunningServer.audited(
              planned.isUrl()
                  ? server.send(
                      mix, steady(heaviest.pace()), heaviest.connections(), BURST, timeout)
                  : server.saturate(mix, users, BURST, timeout));
      bursts.add(burst(seen, allCores ? 0 : server.rest()));

      steady = fixed == null && steady(bursts, PlannedContender.WARMUP_BOUND);
      // A framework needs tens of thousands of requests. By now it has sized its pools for its own
      // cores.
      allCores |= bursts.size() == 1 && server.useAllCores(true);
    }
    // Its compilers have had all cores from the start, even if there was no burst.
    server.rest();
    server.useAllCores(false);
    return steady || fixed != null;
  }

  static boolean steady(List<Burst> bursts, Duration bound) {
    if (bursts.size() <= STEADY_BURSTS) {
      return false;
    }
    Burst last = bursts.getLast();
    List<Burst> recent = bursts.subList(bursts.size() - STEADY_BURSTS, bursts.size());
    boolean compiles = bursts.stream().anyMatch(burst -> burst.compilerNanos > 0);
    boolean reachable = last.answered * bound.dividedBy(BURST) >= 2 * ENOUGH_REQUESTS;
    return (!compiles
            || !reachable
            || bursts.stream().mapToLong(Burst::answered).sum() >= ENOUGH_REQUESTS)
        && recent.stream().mapToLong(Burst::compilerNanos).sum()
            <= QUIET * STEADY_BURSTS * BURST.toNanos()
        && recent.stream().allMatch(burst -> last.cost >= STEADY * burst.cost);
  }

  private static LoadSpec.Pace steady(LoadSpec.Pace pace) {
    return pace.closed() ? pace : LoadSpec.Pace.ofRate(pace.rate(), pace.poisson());
  }

  private static Burst burst(Observation seen, long restNanos) {
    Tally.Span span = seen.tally().span();
    Usage usage = seen.usage();
    if (usage != null) {
      return new Burst(
          span.ok(),
          (double) (usage.cpuNanos() - usage.compilerNanos()) / Math.max(1, span.ok()),
          usage.compilerNanos() + restNanos);
    }
    Histogram latency = Recorder.histogram();
    seen.tally().kinds().forEach(kind -> latency.add(Histograms.decode(kind.latency())));
    return new Burst(span.ok(), (double) latency.getValueAtPercentile(50), 0);
  }
}
