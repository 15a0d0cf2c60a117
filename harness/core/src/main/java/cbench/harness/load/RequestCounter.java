package cbench.harness.load;

import cbench.results.metrics.Histograms;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** Counts how some of a load's requests ended, and records their latency. */
final class RequestCounter {
  private final Histogram latency;
  private long failed;
  private long timedOut;
  private long unsent;

  RequestCounter(int digits) {
    latency = new Histogram(Recorder.LONGEST_NANOS, digits);
  }

  static RequestCounter[] array(int length, int digits) {
    return Stream.generate(() -> new RequestCounter(digits))
        .limit(length)
        .toArray(RequestCounter[]::new);
  }

  static void add(RequestCounter[] sums, RequestCounter[] more) {
    for (int i = 0; i < sums.length; i++) {
      sums[i].add(more[i]);
    }
  }

  void add(RequestCounter other) {
    latency.add(other.latency);
    failed += other.failed;
    timedOut += other.timedOut;
    unsent += other.unsent;
  }

  void record(RequestEnd outcome, long nanos) {
    if (outcome == RequestEnd.FAILED) {
      // A quick failure must not make the server look fast.
      failed++;
      return;
    }
    Recorder.record(latency, nanos);
    if (outcome == RequestEnd.TIMED_OUT) {
      timedOut++;
    } else if (outcome == RequestEnd.UNSENT) {
      unsent++;
    }
  }

  Tally.Part part() {
    long ok = latency.getTotalCount() - timedOut - unsent;
    return new Tally.Part(ok, failed, timedOut, unsent, Histograms.encode(latency));
  }
}
