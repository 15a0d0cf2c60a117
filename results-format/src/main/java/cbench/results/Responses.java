package cbench.results;

import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;

/**
 * The whole responses to some requests, correct or not, and the sizes of their bodies as sent.
 *
 * @param statuses how many had each HTTP status; there is at least one
 */
public record Responses(
    Map<Integer, Long> statuses, long totalBytes, long leastBytes, long mostBytes) {

  /** Counts the responses whose status is {@code wanted}. */
  public long count(IntPredicate wanted) {
    return statuses.entrySet().stream()
        .filter(status -> wanted.test(status.getKey()))
        .mapToLong(Map.Entry::getValue)
        .sum();
  }

  public double meanBytes() {
    return (double) totalBytes / count(_ -> true);
  }

  public Responses plus(Responses other) {
    var all = new TreeMap<>(statuses);
    other.statuses.forEach((status, count) -> all.merge(status, count, Long::sum));
    return new Responses(
        all,
        totalBytes + other.totalBytes,
        Math.min(leastBytes, other.leastBytes),
        Math.max(mostBytes, other.mostBytes));
  }
}
