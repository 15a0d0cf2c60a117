package cbench.harness.backend;

import cbench.harness.io.Timed;
import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The connection pool that one server has for one backend. Requests get a connection in the order
 * in which they asked, or give up after the pool's timeout.
 */
final class ConnectionPool<T> {
  private record Waiter<T>(T caller, long giveUpAt) {}

  private final ArrayDeque<Waiter<T>> waiting = new ArrayDeque<>();
  private int size = Integer.MAX_VALUE;
  private @Nullable Long timeoutNanos;
  private int inUse;
  private long movedAt;

  /** Starts again with all connections free, and returns the callers that were still waiting. */
  List<T> reset(int newSize, @Nullable Long newTimeoutNanos) {
    List<T> released = waiting.stream().map(Waiter::caller).toList();
    waiting.clear();
    size = newSize;
    timeoutNanos = newTimeoutNanos;
    inUse = released.size();
    return released;
  }

  /** Returns true if the caller has a connection at once, and otherwise queues it. */
  boolean take(T caller, long now) {
    if (inUse >= size) {
      waiting.add(new Waiter<>(caller, timeoutNanos == null ? Timed.NEVER : now + timeoutNanos));
      return false;
    }
    inUse++;
    movedAt = now;
    return true;
  }

  /** Returns the caller to whom the connection passes, or null if none is waiting. */
  @Nullable T giveBack(long now) {
    movedAt = now;
    Waiter<T> next = waiting.poll();
    inUse = next == null ? Math.max(0, inUse - 1) : inUse;
    return next == null ? null : next.caller;
  }

  /** Returns when the first caller gives up. */
  long dueAt() {
    Waiter<T> first = waiting.peek();
    return first == null ? Timed.NEVER : first.giveUpAt;
  }

  T giveUp() {
    return waiting.remove().caller;
  }

  /** Returns for how long no connection has changed hands, or 0 if nobody waits for one. */
  long stuckNanos(long now) {
    return waiting.isEmpty() ? 0 : now - movedAt;
  }
}
