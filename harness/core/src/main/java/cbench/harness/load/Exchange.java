package cbench.harness.load;

import cbench.harness.dynamic.RequestState;
import cbench.harness.work.DrawnRequest;
import cbench.scenarios.RequestKind;
import org.jspecify.annotations.Nullable;

/**
 * One request or flow to send, with the time at which it is due.
 *
 * @param state null if its kind is not {@link RequestKind#dynamic}
 */
public record Exchange(long dueAt, DrawnRequest request, int seed, @Nullable RequestState state) {
  public Exchange(long dueAt, DrawnRequest request, int seed) {
    this(dueAt, request, seed, null);
  }

  /** Returns the index of its flow's current part, which is 0 outside a flow. */
  public int part() {
    return state == null ? 0 : state.part();
  }
}
