package cbench.harness.load;

import cbench.harness.dynamic.RequestState;
import cbench.harness.work.DrawnRequest;
import cbench.scenarios.RequestKind;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * One request or flow to send, with the time at which it is due.
 *
 * @param state null if its kind is not {@link RequestKind#dynamic}
 * @param retries the attempts before this one
 */
public record Exchange(
    long dueAt,
    DrawnRequest request,
    int seed,
    @Nullable RequestState state,
    int retries,
    long attemptDueAt) {
  public Exchange(long dueAt, DrawnRequest request, int seed) {
    this(dueAt, request, seed, null, 0, dueAt);
  }

  /**
   * Returns the next attempt, which is due at {@code time}. With the same seed it would meet the
   * same injected error.
   */
  Exchange retry(long time) {
    return new Exchange(
        dueAt, request, new SplittableRandom(seed).nextInt() | 1, state, retries + 1, time);
  }

  /** Returns the index of its flow's current part, which is 0 outside a flow. */
  public int part() {
    return state == null ? 0 : state.part();
  }
}
