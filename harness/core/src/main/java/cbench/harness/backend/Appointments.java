package cbench.harness.backend;

import cbench.harness.io.Timed;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.PriorityQueue;

/** When each call is answered: after the time asked, from when one of the slots was free for it. */
final class Appointments<T> {
  private record Appointment<T>(T caller, long nanos, long dueAt) {}

  private final int slots;
  private final PriorityQueue<Appointment<T>> served =
      new PriorityQueue<>(Comparator.comparingLong(Appointment::dueAt));
  private final ArrayDeque<Appointment<T>> waiting = new ArrayDeque<>();

  Appointments(int slots) {
    this.slots = slots;
  }

  void arrive(T caller, long nanos, long now) {
    (served.size() < slots ? served : waiting).add(new Appointment<>(caller, nanos, now + nanos));
  }

  long dueAt() {
    Appointment<T> first = served.peek();
    return first == null ? Timed.NEVER : first.dueAt;
  }

  /**
   * Ends the call that is due first. Its slot passes on from that time, so lateness can't add up.
   */
  T finish() {
    Appointment<T> done = served.remove();
    Appointment<T> next = waiting.poll();
    if (next != null) {
      served.add(
          new Appointment<>(
              next.caller, next.nanos, Math.max(next.dueAt, done.dueAt + next.nanos)));
    }
    return done.caller;
  }
}
