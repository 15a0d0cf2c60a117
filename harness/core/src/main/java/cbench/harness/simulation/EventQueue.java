package cbench.harness.simulation;

import cbench.harness.io.Timed;
import java.util.PriorityQueue;

/**
 * Simulated time, in nanoseconds. Events that are due together run in the order in which they were
 * added.
 */
final class EventQueue {
  private record Event(long time, long order, Runnable action) implements Comparable<Event> {
    @Override
    public int compareTo(Event other) {
      return time == other.time ? Long.compare(order, other.order) : Long.compare(time, other.time);
    }
  }

  private final PriorityQueue<Event> events = new PriorityQueue<>();
  private long now;
  private long added;

  EventQueue(long start) {
    now = start;
  }

  long now() {
    return now;
  }

  void after(long nanos, Runnable action) {
    events.add(new Event(now + nanos, added++, action));
  }

  void runNext() {
    Event next = events.remove();
    now = next.time;
    next.action.run();
  }

  /** Runs an action at the earliest of the times that it has been set to since it last ran. */
  final class Timer {
    private final Runnable action;
    private long dueAt = Timed.NEVER;

    Timer(Runnable action) {
      this.action = action;
    }

    void set(long time) {
      if (time < dueAt) {
        dueAt = time;
        after(Math.max(0, time - now), this::fire);
      }
    }

    private void fire() {
      if (dueAt <= now) {
        dueAt = Timed.NEVER;
        action.run();
      }
    }
  }
}
