package cbench.harness.assess;

import cbench.harness.load.Tally;
import cbench.harness.work.RequestMix;
import org.jspecify.annotations.Nullable;

/** Decides whether the work that a server did can be attributed to known requests. */
final class RequestAccounting {
  /** This share of requests may fail at an unknown point, as no figure then moves by more. */
  private static final double NEGLIGIBLE = 0.01;

  private RequestAccounting() {}

  /**
   * Returns the number by which to divide the server's costs: the requests that ended in an answer
   * or in a backend's error. Returns null if other requests took an unknown part of those costs.
   */
  static @Nullable Long requests(Observation seen) {
    long ok = seen.tally().span().ok();
    return ok > 0 && accounted(seen) ? ok + injected(seen) : null;
  }

  /** Whether almost no request was cut short at an unknown point. */
  static boolean accounted(Observation seen) {
    Tally.Span span = seen.tally().span();
    return span.lost() == 0 && broken(seen) <= NEGLIGIBLE * span.ok();
  }

  /** Whether the steps of the correct answers state all the work that was asked for. */
  static boolean known(Observation seen) {
    RequestMix mix = seen.spec().target().mix();
    return mix != null && mix.knowsCpu() && errors(seen) == 0;
  }

  /** Counts the requests that failed because a backend did. */
  static long injected(Observation seen) {
    return Math.min(errors(seen), seen.tally().failedWith(502));
  }

  /**
   * Counts the requests that failed after an unknown amount of work. A refusal on arrival takes
   * none.
   */
  private static long broken(Observation seen) {
    return seen.tally().span().failed()
        - injected(seen)
        - Math.max(
            0,
            seen.tally().failedWith(503)
                - (seen.backend() == null ? 0 : seen.backend().refusals()));
  }

  private static long errors(Observation seen) {
    return seen.backend() == null ? 0 : seen.backend().errors();
  }
}
