package cbench.models.options;

import cbench.api.Option;
import cbench.api.Options;
import cbench.api.Queueing;
import cbench.api.Reply;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * Says which waiting request is served next, and which has waited too long to be worth serving.
 *
 * @param maxWaitNanos {@link Long#MAX_VALUE} if requests may wait for ever
 */
public record QueuePolicy(boolean newestFirst, long maxWaitNanos) {
  public static final Option ORDER =
      Option.choice(
          "order",
          "Which waiting request is served next: the oldest or the newest",
          "fifo",
          "lifo");

  public static final Option MAX_WAIT =
      new Option(
          "max-wait",
          Option.Type.DURATION,
          List.of("off"),
          "off",
          "A request that has waited longer gets 503 when its turn comes");

  public static final QueuePolicy FIFO = new QueuePolicy(false, Long.MAX_VALUE);

  public static final Reply EXPIRED = new Reply(503, "it waited too long");

  public static QueuePolicy of(Options options) {
    return new QueuePolicy(
        options.is(ORDER.name(), "lifo"),
        options.is(MAX_WAIT.name(), "off") ? Long.MAX_VALUE : options.nanos(MAX_WAIT.name()));
  }

  /** Returns an unbounded queue in this order, for any threads. */
  public <T> BlockingQueue<T> newQueue() {
    if (!newestFirst) {
      return new LinkedBlockingQueue<>();
    }
    return new LinkedBlockingDeque<>() {
      @Override
      public boolean offer(T item) {
        return offerFirst(item);
      }

      @Override
      public boolean add(T item) {
        return offerFirst(item);
      }
    };
  }

  /** Whether a request that was queued at this {@link System#nanoTime} is to be dropped. */
  public boolean expired(long queuedAt) {
    return System.nanoTime() - queuedAt > maxWaitNanos;
  }

  /** Describes this policy for predictions. */
  public Queueing queueing() {
    return new Queueing(Queueing.Dispatch.SHARED, newestFirst, maxWaitNanos, Integer.MAX_VALUE, 0);
  }
}
