package cbench.harness.load;

import cbench.results.metrics.Histograms;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** The outcomes and latency of some of a drive's requests. */
final class Ledger {
  private final Histogram latency;
  private long failed;
  private long timedOut;
  private long unsent;

  Ledger(int digits) {
    latency = new Histogram(Recorder.LONGEST_NANOS, digits);
  }

  static Ledger[] array(int length, int digits) {
    return Stream.generate(() -> new Ledger(digits)).limit(length).toArray(Ledger[]::new);
  }

  static void add(Ledger[] sums, Ledger[] more) {
    for (int i = 0; i < sums.length; i++) {
      sums[i].add(more[i]);
    }
  }

  void add(Ledger other) {
    latency.add(other.latency);
    failed += other.failed;
    timedOut += other.timedOut;
    unsent += other.unsent;
  }

  void record(Outcome outcome, long nanos) {
    if (outcome == Outcome.FAILED) {
      // A quick failure must not make the server look fast.
      failed++;
      return;
    }
    Recorder.record(latency, nanos);
    if (outcome == Outcome.TIMED_OUT) {
      timedOut++;
    } else if (outcome == Outcome.UNSENT) {
      unsent++;
    }
  }

  Tally.Part part() {
    long ok = latency.getTotalCount() - timedOut - unsent;
    return new Tally.Part(ok, failed, timedOut, unsent, Histograms.encode(latency));
  }
}
