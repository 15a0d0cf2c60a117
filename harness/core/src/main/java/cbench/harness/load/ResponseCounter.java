package cbench.harness.load;

import java.util.Arrays;
import java.util.TreeMap;

/** Counts the statuses and body sizes of the responses to one kind of request. */
final class ResponseCounter {
  /** A status has three digits. */
  private final long[] statuses = new long[1000];

  private long totalBytes;
  private long leastBytes = Long.MAX_VALUE;
  private long mostBytes;

  void record(int status, long bytes) {
    statuses[Math.clamp(status, 0, statuses.length - 1)]++;
    totalBytes += bytes;
    leastBytes = Math.min(leastBytes, bytes);
    mostBytes = Math.max(mostBytes, bytes);
  }

  void add(ResponseCounter other) {
    Arrays.setAll(statuses, status -> statuses[status] + other.statuses[status]);
    totalBytes += other.totalBytes;
    leastBytes = Math.min(leastBytes, other.leastBytes);
    mostBytes = Math.max(mostBytes, other.mostBytes);
  }

  Tally.Responses responses() {
    var counts = new TreeMap<Integer, Long>();
    for (int status = 0; status < statuses.length; status++) {
      if (statuses[status] > 0) {
        counts.put(status, statuses[status]);
      }
    }
    return new Tally.Responses(counts, totalBytes, Math.min(leastBytes, mostBytes), mostBytes);
  }
}
