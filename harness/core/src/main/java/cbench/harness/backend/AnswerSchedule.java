package cbench.harness.backend;

import cbench.harness.io.Timed;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.PriorityQueue;

/**
 * Decides when each call is answered: after the time that it asked for, counted from when a slot
 * was free for it. A call that would end during a stall keeps its slot until the stall ends.
 */
final class AnswerSchedule<T> {
  private record Call<T>(T caller, long nanos, long dueAt) {}

  private final int slots;
  private final PriorityQueue<Call<T>> served =
      new PriorityQueue<>(Comparator.comparingLong(Call::dueAt));
  private final ArrayDeque<Call<T>> waiting = new ArrayDeque<>();
  private long stallFrom = Timed.NEVER;
  private long stallUntil = Timed.NEVER;

  AnswerSchedule(int slots) {
    this.slots = slots;
  }

  /** Replaces the stall, for calls that have no slot yet. */
  void stall(long from, long until) {
    stallFrom = from;
    stallUntil = until;
  }

  void arrive(T caller, long nanos, long now) {
    if (served.size() < slots) {
      serve(caller, nanos, now + nanos);
    } else {
      waiting.add(new Call<>(caller, nanos, now + nanos));
    }
  }

  long dueAt() {
    Call<T> first = served.peek();
    return first == null ? Timed.NEVER : first.dueAt;
  }

  /** Whether the call that is due first was held by the stall. */
  boolean held() {
    return dueAt() == stallUntil;
  }

  /** Ends the first call. Its slot passes on from its due time, so lateness can't add up. */
  T finish() {
    Call<T> done = served.remove();
    Call<T> next = waiting.poll();
    if (next != null) {
      serve(next.caller, next.nanos, Math.max(next.dueAt, done.dueAt + next.nanos));
    }
    return done.caller;
  }

  private void serve(T caller, long nanos, long dueAt) {
    boolean stalled = dueAt >= stallFrom && dueAt < stallUntil;
    served.add(new Call<>(caller, nanos, stalled ? stallUntil : dueAt));
  }
}
