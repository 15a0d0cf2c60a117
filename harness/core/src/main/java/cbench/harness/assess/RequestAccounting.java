package cbench.harness.assess;

import cbench.harness.load.Tally;
import cbench.harness.work.RequestMix;
import org.jspecify.annotations.Nullable;

/** Says how far the work that a server did in a span can be put down to known requests. */
final class RequestAccounting {
  /** Requests that failed at an unknown point may be this share, and change no figure by more. */
  private static final double NEGLIGIBLE = 0.01;

  private RequestAccounting() {}

  /**
   * What to divide the server's costs by: the requests that it took to their end, be that an answer
   * or a backend's error. Null if others took an unknown part of those costs.
   */
  static @Nullable Long requests(Observation seen) {
    long ok = seen.tally().span().ok();
    return ok > 0 && accounted(seen) ? ok + injected(seen) : null;
  }

  /** Whether next to no request was cut short at an unknown point. */
  static boolean accounted(Observation seen) {
    Tally.Span span = seen.tally().span();
    return span.lost() == 0 && broken(seen) <= NEGLIGIBLE * span.ok();
  }

  /**
   * Whether the steps of the correct answers are, in known amounts, all the work that was asked.
   */
  static boolean known(Observation seen) {
    RequestMix mix = seen.spec().target().mix();
    return mix != null && mix.knowsCpu() && errors(seen) == 0;
  }

  /** The requests that failed because a backend did. */
  static long injected(Observation seen) {
    return Math.min(errors(seen), seen.tally().failedWith(502));
  }

  /** Those that failed after who knows how much work; a refusal takes none. */
  private static long broken(Observation seen) {
    return seen.tally().span().failed() - injected(seen) - seen.tally().failedWith(503);
  }

  private static long errors(Observation seen) {
    return seen.backend() == null ? 0 : seen.backend().errors();
  }
}
