package cbench.harness.warmup;

import cbench.harness.assess.Observation;
import cbench.harness.plan.PlannedContender;
import cbench.harness.plan.PlannedResource;
import cbench.harness.server.RunningServer;
import cbench.harness.work.RequestMix;
import cbench.harness.work.ScaledRequests;
import java.time.Duration;
import java.util.List;

/**
 * Gets a server's code compiled. Real requests would take a minute to do that, so it sends requests
 * of the same shape with tiny steps. They come in bursts, with a rest after each cycle for the
 * compilers to catch up.
 */
public final class ScaledWarmUp {
  private static final long LEAST_TIMEOUT_NANOS = 3_000_000_000L;

  /** The compilers are quiet when a cycle of bursts gives them less than this to do. */
  private static final long QUIET_NANOS = 12_000_000;

  /**
   * They may also do up to four times that, if it is below this share of real requests' CPU time.
   */
  private static final double NEGLIGIBLE = 0.002;

  /** The optimising compiler takes a method up after some thousands of calls. */
  private static final long ENOUGH_REQUESTS = 15_000;

  /** A server that answers fewer in a cycle, held up by a disk or by new processes, stays cold. */
  private static final long HOPELESS_REQUESTS = 250;

  /**
   * After this many cycles the count is waived, as such a server sees few requests when measured.
   */
  private static final int ENOUGH_CYCLES = 8;

  private record Burst(RequestMix mix, int users, Duration duration) {}

  private ScaledWarmUp() {}

  /** A cold server may be slower than the scenario allows a warm one to be. */
  static long timeoutNanos(PlannedContender planned) {
    return Math.max(LEAST_TIMEOUT_NANOS, planned.stages().getFirst().timing().timeoutNanos());
  }

  /** Returns false if the time ran out before the compilers were quiet. */
  public static boolean run(RunningServer server, double roundsPerMs) {
    PlannedContender planned = server.planned();
    long timeout = timeoutNanos(planned);
    List<Burst> cycle = cycle(planned, roundsPerMs);
    Duration fixed = planned.warmup();
    long deadline =
        System.nanoTime() + (fixed != null ? fixed : PlannedContender.WARMUP_BOUND).toNanos();
    long served = 0;
    for (int cycles = 1; System.nanoTime() < deadline; cycles++) {
      long answered = 0;
      long compiling = 0;
      boolean watched = false;
      for (Burst burst : cycle) {
        Observation seen =
            RunningServer.audited(server.saturate(burst.mix, burst.users, burst.duration, timeout));
        answered += seen.tally().span().ok();
        compiling += seen.usage() == null ? 0 : seen.usage().compilerNanos();
        watched = seen.usage() != null && seen.usage().threads() != null;
      }
      compiling += server.rest();
      served += answered;
      double allowed =
          Math.clamp(NEGLIGIBLE * planned.cpuNanos() * answered, QUIET_NANOS, 4.0 * QUIET_NANOS);
      boolean quiet =
          compiling < allowed
              && ((watched && served >= ENOUGH_REQUESTS) || cycles >= ENOUGH_CYCLES);
      if (fixed == null && (quiet || (cycles > 2 && answered < HOPELESS_REQUESTS))) {
        return true;
      }
    }
    return fixed != null;
  }

  /** The compiler leaves out every branch that it hasn't seen taken, so the bursts differ. */
  private static List<Burst> cycle(PlannedContender planned, double roundsPerMs) {
    var tiny =
        new RequestMix(
            ScaledRequests.of(planned.requests(), 2_000, 20_000), roundsPerMs, 1, List.of());
    var small =
        new RequestMix(
            ScaledRequests.of(planned.requests(), 100_000, 300_000), roundsPerMs, 1, List.of());
    // There are enough users to reach every worker, within reason.
    int users =
        Math.clamp(
            planned.resources().stream().mapToInt(PlannedResource::count).max().orElseThrow(),
            32,
            128);
    return List.of(
        // Queues form, and requests move in waves.
        new Burst(small, 32, Duration.ofMillis(15)),
        // Alone, a request finds threads asleep and queues empty.
        new Burst(tiny, 1, Duration.ofMillis(25)),
        new Burst(tiny, users, Duration.ofMillis(300)));
  }
}
