package cbench.harness.load;

import cbench.results.Course;
import java.util.ArrayList;
import java.util.List;

/** Counts what happens in each slice of a window, whenever the requests were first due. */
final class TrafficCounter {
  private final long duration;
  private final long[] attempts;
  private final long[] answers;

  /** The requests that began in each slice, less those that ended in it. */
  private final long[] change;

  /** Only a window in which something is meant to change is counted. */
  TrafficCounter(LoadSpec.Timing timing) {
    duration = timing.durationNanos();
    attempts = new long[timing.fine() ? timing.slices() : 0];
    answers = new long[attempts.length];
    change = new long[attempts.length];
  }

  void attempted(Exchange exchange) {
    add(attempts, exchange.attemptDueAt(), 1);
  }

  void ended(Exchange exchange, long now, boolean ok) {
    add(answers, now, ok ? 1 : 0);
    add(change, Math.max(0, exchange.dueAt()), 1);
    add(change, Math.max(0, now), -1);
  }

  void add(TrafficCounter other) {
    for (int i = 0; i < attempts.length; i++) {
      attempts[i] += other.attempts[i];
      answers[i] += other.answers[i];
      change[i] += other.change[i];
    }
  }

  List<Course.Traffic> slices() {
    var slices = new ArrayList<Course.Traffic>();
    long waiting = 0;
    for (int i = 0; i < attempts.length; i++) {
      waiting += change[i];
      slices.add(
          new Course.Traffic(
              duration / 1e9 * (i + 1) / attempts.length, attempts[i], answers[i], waiting));
    }
    return slices;
  }

  private void add(long[] counts, long time, int amount) {
    if (counts.length > 0 && time >= 0 && time < duration) {
      counts[(int) (time * counts.length / duration)] += amount;
    }
  }
}
