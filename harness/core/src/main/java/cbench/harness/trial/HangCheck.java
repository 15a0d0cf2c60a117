package cbench.harness.trial;

import cbench.api.Step;
import cbench.harness.host.Usage;
import cbench.harness.load.Tally;
import cbench.harness.work.Miniature;
import cbench.harness.work.Mix;
import java.time.Duration;
import java.util.List;
import java.util.Objects;

/**
 * Tells a server that has hung from one that is overloaded, after requests have timed out. An
 * overloaded server shows signs of work, or answers once it has worked off what was given up.
 */
final class HangCheck {
  private static final long LEAST_PATIENCE_NANOS = 1_000_000_000;

  /** A backlog that would take longer than this is overload, plain in the figures. */
  private static final long MOST_PATIENCE_NANOS = 60_000_000_000L;

  /** Background threads take less than this share of a core. */
  private static final double WORKING = 0.02;

  /** One request alone might be of a kind that is slow anyway. */
  private static final int PROBES = 8;

  private HangCheck() {}

  /**
   * Throws {@link TrialFailure} if the server hangs.
   *
   * @param slowestNanos how long a slow request takes on an idle server, as far as that is known
   */
  static void run(Subject subject, Mix mix, Observation timedOut, long slowestNanos) {
    long patience = LEAST_PATIENCE_NANOS + 2 * slowestNanos;
    boolean worksUnseen =
        !subject.watched()
            || !mix.knowsCpu()
            || mix.uses(Step.Kind.PIN)
            || mix.uses(Step.Kind.FILE);
    // What hangs may be the user's own code, which an empty request would not reach.
    Mix probe =
        mix.knowsCpu()
            ? Mix.of(List.of(), 1)
            : new Mix(Miniature.of(mix.kinds(), 2_000, 20_000), mix.roundsPerMs(), 1, List.of());
    if (alive(subject, probe, patience)) {
      return;
    }
    if (worksUnseen) {
      patience += timedOut.drive().timing().timeoutNanos() + 2 * backlogNanos(timedOut);
      if (patience > MOST_PATIENCE_NANOS || alive(subject, probe, patience)) {
        return;
      }
    }
    throw new TrialFailure(
        "it hangs: it stopped answering, and neither computes nor calls the backend");
  }

  /** How long the requests that were given up would take, at the pace of the server's answers. */
  private static long backlogNanos(Observation seen) {
    Tally.Span span = seen.tally().span();
    long answering =
        seen.drive().timing().settleNanos() + Objects.requireNonNullElse(span.lastResponseAt(), 0L);
    long unsent = seen.tally().kinds().stream().mapToLong(Tally.Part::unsent).sum();
    return (long) ((double) answering / span.ok() * (span.lost() - unsent));
  }

  private static boolean alive(Subject subject, Mix probe, long patienceNanos) {
    Observation seen = subject.saturate(probe, PROBES, Duration.ofMillis(1), patienceNanos);
    Usage usage = seen.usage();
    return seen.tally().span().lastResponseAt() != null
        || Objects.requireNonNull(seen.backend()).calls() > 0
        || (usage != null && usage.cpuNanos() > WORKING * usage.wallNanos());
  }
}
