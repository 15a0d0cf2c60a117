package cbench.harness.trial;

import cbench.api.Step;
import cbench.harness.assess.Observation;
import cbench.harness.assess.TrialFailure;
import cbench.harness.load.Tally;
import cbench.harness.probe.Usage;
import cbench.harness.server.RunningServer;
import cbench.harness.work.RequestMix;
import cbench.harness.work.ScaledRequests;
import java.time.Duration;
import java.util.List;
import java.util.Objects;

/**
 * Tells a server that has hung from one that is overloaded, after requests have timed out. An
 * overloaded server shows signs of work, or answers once it has worked off what was given up.
 */
final class HangCheck {
  private static final long LEAST_PATIENCE_NANOS = 1_000_000_000;

  /** A backlog that would take longer than this is overload, which the figures already show. */
  private static final long MOST_PATIENCE_NANOS = 60_000_000_000L;

  /** Background threads take less than this share of a core. */
  private static final double WORKING = 0.02;

  /** Several requests are sent, because one alone might be of a kind that is slow anyway. */
  private static final int PROBES = 8;

  private HangCheck() {}

  /**
   * Throws {@link TrialFailure} if the server hangs.
   *
   * @param slowestNanos how long a slow request takes on an idle server, as far as that is known
   */
  static void run(RunningServer server, RequestMix mix, Observation timedOut, long slowestNanos) {
    long patience = LEAST_PATIENCE_NANOS + 2 * slowestNanos;
    boolean worksUnseen =
        !server.watched() || !mix.knowsCpu() || mix.uses(Step.Kind.PIN) || mix.uses(Step.Kind.FILE);
    // What hangs may be the user's own code, which an empty request would not reach.
    RequestMix probe =
        mix.knowsCpu()
            ? RequestMix.of(List.of(), 1)
            : new RequestMix(
                ScaledRequests.of(mix.kinds(), 2_000, 20_000), mix.roundsPerMs(), 1, List.of());
    if (alive(server, probe, patience)) {
      return;
    }
    if (worksUnseen) {
      patience += timedOut.spec().timing().timeoutNanos() + 2 * backlogNanos(timedOut);
      if (patience > MOST_PATIENCE_NANOS || alive(server, probe, patience)) {
        return;
      }
    }
    throw new TrialFailure(
        "it hangs: it stopped answering, and neither computes nor calls the backend");
  }

  /** Estimates how long the abandoned requests would take, at the pace of the server's answers. */
  private static long backlogNanos(Observation seen) {
    Tally.Span span = seen.tally().span();
    long answering =
        seen.spec().timing().settleNanos() + Objects.requireNonNullElse(span.lastResponseAt(), 0L);
    long unsent = seen.tally().kinds().stream().mapToLong(Tally.Part::unsent).sum();
    return (long) ((double) answering / span.ok() * (span.lost() - unsent));
  }

  private static boolean alive(RunningServer server, RequestMix probe, long patienceNanos) {
    Observation seen = server.saturate(probe, PROBES, Duration.ofMillis(1), patienceNanos);
    Usage usage = seen.usage();
    return seen.tally().span().lastResponseAt() != null
        // A generator that was itself paused can't tell.
        || seen.tally().longestStallNanos() > patienceNanos / 2
        || Objects.requireNonNull(seen.backend()).calls() > 0
        || (usage != null && usage.cpuNanos() > WORKING * usage.wallNanos());
  }
}
