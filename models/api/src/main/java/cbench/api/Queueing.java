package cbench.api;

/**
 * How requests wait for a {@link Resource}. Only {@code cbench predict} reads it.
 *
 * @param maxWaitNanos a request that has waited longer gets a 503 when its turn comes
 * @param mostWaiting how many may wait in one queue; any more get a 503 at once
 * @param sliceNanos how long a computation runs before it joins the queue again; 0 for to its end
 */
public record Queueing(
    Dispatch dispatch, boolean newestFirst, long maxWaitNanos, int mostWaiting, long sliceNanos) {
  /** One unbounded queue, served in order of arrival. */
  public static final Queueing FIFO =
      new Queueing(Dispatch.SHARED, false, Long.MAX_VALUE, Integer.MAX_VALUE, 0);

  /** Says which of the threads or processes serves a request. */
  public enum Dispatch {
    /** There is one queue, and any that is free takes from it. */
    SHARED,
    /** As before, but one that has finished goes on only when all have. */
    IN_BATCHES,
    /** Each has its own queue, and serves its share of the connections. */
    BY_CONNECTION,
    /** Each has its own queue, and they get requests in turn. */
    IN_TURN,
    /** Each has its own queue, and the one with the fewest requests gets the next. */
    LEAST_BUSY
  }

  public Queueing withDispatch(Dispatch other) {
    return new Queueing(other, newestFirst, maxWaitNanos, mostWaiting, sliceNanos);
  }

  public Queueing withMostWaiting(int most) {
    return new Queueing(dispatch, newestFirst, maxWaitNanos, most, sliceNanos);
  }

  public Queueing withSlice(long nanos) {
    return new Queueing(dispatch, newestFirst, maxWaitNanos, mostWaiting, nanos);
  }
}
