package cbench.harness.backend;

import cbench.harness.io.Timed;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.PriorityQueue;

/**
 * When each call is answered: after the time asked, from when one of the slots was free for it. A
 * call that would end in a stall keeps its slot, and ends with the stall.
 */
final class AnswerSchedule<T> {
  private record Appointment<T>(T caller, long nanos, long dueAt) {}

  private final int slots;
  private final PriorityQueue<Appointment<T>> served =
      new PriorityQueue<>(Comparator.comparingLong(Appointment::dueAt));
  private final ArrayDeque<Appointment<T>> waiting = new ArrayDeque<>();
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
      waiting.add(new Appointment<>(caller, nanos, now + nanos));
    }
  }

  long dueAt() {
    Appointment<T> first = served.peek();
    return first == null ? Timed.NEVER : first.dueAt;
  }

  /** Whether the call that is due first was held by the stall. */
  boolean held() {
    return dueAt() == stallUntil;
  }

  /**
   * Ends the call that is due first. Its slot passes on from that time, so lateness can't add up.
   */
  T finish() {
    Appointment<T> done = served.remove();
    Appointment<T> next = waiting.poll();
    if (next != null) {
      serve(next.caller, next.nanos, Math.max(next.dueAt, done.dueAt + next.nanos));
    }
    return done.caller;
  }

  private void serve(T caller, long nanos, long dueAt) {
    boolean stalled = dueAt >= stallFrom && dueAt < stallUntil;
    served.add(new Appointment<>(caller, nanos, stalled ? stallUntil : dueAt));
  }
}
