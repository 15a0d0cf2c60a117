package cbench.harness.load;

import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramIterationValue;

/**
 * Counts the correct answers of a window, for its throughput. Answers come in waves, so a plain
 * count would be off by up to one wave. Each answer is therefore spread evenly over the time before
 * its arrival, and counts by the part of that time which lies in the window.
 *
 * <p>That time is the shortest latency, and the same for every answer. Spreading each over its own
 * latency would count too many for as long as a queue grows.
 */
final class WindowCount {
  private final Histogram sinceStart = Recorder.histogram();
  private final Histogram sinceEnd = Recorder.histogram();

  /** The answers that lie wholly after the start, and so need no place in its histogram. */
  private long wholeSinceStart;

  private long shortestNanos = Long.MAX_VALUE;

  /** Records a correct answer. All three times are from the start of the window. */
  void answered(long dueAt, long now, long windowEnd) {
    if (now >= 0) {
      shortestNanos = Math.min(shortestNanos, now - dueAt);
      if (now < shortestNanos) {
        Recorder.record(sinceStart, now);
      } else {
        wholeSinceStart++;
      }
    }
    if (now >= windowEnd) {
      Recorder.record(sinceEnd, now - windowEnd);
    }
  }

  void add(WindowCount other) {
    sinceStart.add(other.sinceStart);
    wholeSinceStart += other.wholeSinceStart;
    sinceEnd.add(other.sinceEnd);
    shortestNanos = Math.min(shortestNanos, other.shortestNanos);
  }

  double answers() {
    return wholeSinceStart + after(sinceStart) - after(sinceEnd);
  }

  /** Returns how many answers lie after an edge of the window, given how late they arrived. */
  private double after(Histogram sinceEdge) {
    double answers = 0;
    for (HistogramIterationValue step : sinceEdge.recordedValues()) {
      double nanos = (double) step.getValueIteratedTo();
      answers += step.getCountAtValueIteratedTo() * Math.min(1, nanos / Math.max(1, shortestNanos));
    }
    return answers;
  }
}
