package cbench.harness.trial;

import cbench.harness.host.Usage;
import cbench.harness.plan.Bound;
import cbench.harness.plan.Entry;
import cbench.harness.work.Mix;
import java.time.Duration;
import java.util.List;

/**
 * Gets a server's code compiled. Real requests would take a minute to do that, so it is sent the
 * same shapes in miniature, in bursts, with a rest after each for the compilers to catch up.
 */
final class WarmUp {
  private static final Duration BURST = Duration.ofMillis(150);
  private static final Duration TRICKLE = Duration.ofMillis(50);
  private static final long LEAST_TIMEOUT_NANOS = 3_000_000_000L;

  /** The compilers are quiet when a burst gives them less than this to do. */
  private static final long QUIET_NANOS = 15_000_000;

  /** The optimising compiler takes a method up after about this many calls. */
  private static final long ENOUGH_REQUESTS = 15_000;

  /** A server that answers fewer in a burst cannot be warmed in any reasonable time. */
  private static final long HOPELESS_REQUESTS = 50;

  private WarmUp() {}

  static void run(Subject subject, Entry entry) {
    Mix mix = new Mix(entry.requests(), subject.bench().roundsPerMs(), 1, List.of()).scaledDown();
    long timeout = Math.max(LEAST_TIMEOUT_NANOS, entry.stages().getFirst().timing().timeoutNanos());
    // Enough users to reach every worker, within reason.
    int workers = entry.bounds().stream().mapToInt(Bound::count).max().orElseThrow();
    int users = Math.clamp(workers, 8, 256);
    Duration fixed = entry.warmup();
    long deadline = System.nanoTime() + (fixed != null ? fixed : entry.warmupBound()).toNanos();
    long served = 0;
    for (int burst = 1; System.nanoTime() < deadline; burst++) {
      Observation crowd = subject.saturate(mix, users, BURST, timeout);
      subject.rest();
      // Alone, a request finds threads asleep and queues empty, and takes other branches.
      Observation alone = subject.saturate(mix, 1, TRICKLE, timeout);
      Audit.check(crowd);
      Audit.check(alone);
      subject.rest();
      long answered = crowd.tally().span().ok() + alone.tally().span().ok();
      served += answered;
      Usage usage = crowd.usage();
      boolean quiet =
          usage != null && usage.compilerNanos() < QUIET_NANOS && served >= ENOUGH_REQUESTS;
      if (fixed == null && (quiet || (burst > 1 && answered < HOPELESS_REQUESTS))) {
        return;
      }
    }
  }
}
