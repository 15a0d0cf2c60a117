package cbench.harness.load;

import cbench.harness.dynamic.Mismatch;
import cbench.harness.dynamic.Values;
import cbench.results.Course;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a generator saw. Histograms are of nanoseconds, encoded.
 *
 * @param kinds the requests due in the window, for each kind of the mix
 * @param responses the responses to those, whether ok or failed, for each kind of the mix
 * @param bySlice the requests again, by when they were due
 * @param phases empty unless the load has phases
 * @param traffic empty unless the timing is fine
 * @param retries the further attempts of the requests due in the window
 * @param completions the correct answers that arrived in the window, whenever they were due
 * @param progress the same, smoothed at the window's edges by a {@link WindowCount}
 * @param sendLag how late the generator itself was in getting to each request
 * @param longestStallNanos the longest time for which it did not run
 * @param busyPct the share of time for which its busiest loop had work
 * @param connections the most that were open at once, idle ones aside
 * @param connectionsOpened all that were opened, idle ones aside; null if the driver cannot tell
 * @param addresses the IP addresses that those went to; empty if the driver cannot tell
 * @param errors how many requests of the span failed, by the words of a {@link FailureCause}, a
 *     status or a {@link Mismatch}
 * @param windowErrors the same for the requests due in the window
 * @param faults what went wrong that makes the figures worthless
 * @param wrongAnswer the first one, described
 */
public record Tally(
    long startEpochMillis,
    List<Part> kinds,
    List<Responses> responses,
    List<Part> bySlice,
    List<PhaseTally> phases,
    List<Course.Traffic> traffic,
    long retries,
    long completions,
    double progress,
    Span span,
    String sendLag,
    long longestStallNanos,
    double busyPct,
    int connections,
    @Nullable Long connectionsOpened,
    List<String> addresses,
    Map<String, Long> errors,
    Map<String, Long> windowErrors,
    List<String> faults,
    @Nullable String wrongAnswer,
    Dynamic dynamic) {

  /** Returns the latency histogram of each slice. */
  public List<String> slices() {
    return bySlice.stream().map(Part::latency).toList();
  }

  /** Returns how many requests of the span failed with this status. */
  public long failedWith(int status) {
    return errors.getOrDefault(Mismatch.ofStatus(status), 0L);
  }

  /**
   * What came of the requests that have values or checks.
   *
   * @param examples what was expected and what came, for each cause of a mismatch. This is private.
   * @param numbersUsed how many numbers from {@link Values#first} on may have been sent
   * @param captured what the last whole flow captured. This is private too.
   */
  public record Dynamic(
      List<FlowPart> parts,
      Map<String, String> examples,
      long numbersUsed,
      Map<String, String> captured) {}

  /** One part of the flows that were due in the window. */
  public record FlowPart(String label, Part requests, Responses responses) {}

  /** The outcomes of some of the requests. */
  public record Part(long ok, long failed, long timedOut, long unsent, String latency) {
    public long scheduled() {
      return ok + failed + timedOut + unsent;
    }
  }

  /**
   * Whole responses, with the sizes of their bodies as sent. Without a response, the sizes are 0.
   *
   * @param statuses how many had each HTTP status
   */
  public record Responses(
      Map<Integer, Long> statuses, long totalBytes, long leastBytes, long mostBytes) {}

  /** The requests due in a phase, and the correct answers that arrived in it. */
  public record PhaseTally(Part requests, long completions) {}

  /**
   * All attempts from the first to the last, so that none is in flight at either end.
   *
   * @param lost those that timed out or were never sent; the server may still be working on some
   * @param resent those sent twice, because a connection closed without a byte of their response
   * @param lastResponseAt when the last response of any status came, in nanoseconds from the start
   *     of the window; null if none came
   * @param longestSilenceNanos the longest that a request waited while no response came to any
   *     request, which is at most twice the timeout
   * @param backendCalls this and the rest add up the {@code ok} requests only
   * @param heldNanos the total of each of the mix's demands
   */
  public record Span(
      long nanos,
      long ok,
      long failed,
      long lost,
      long resent,
      @Nullable Long lastResponseAt,
      long longestSilenceNanos,
      long backendCalls,
      long answerSum,
      List<Double> heldNanos) {}
}
